// Written by tools/javascript_data.py from the Python library. Make changes there.

/** @type {Record<string, string>} */
export const AIMS = {
  "score": "a low score",
  "shut": "shutting the box",
  "at-most": "scoring {target_text} or less",
  "maximize": "your goal",
  "win": "winning",
};
export const CLOSE = 0.01;
export const EQUAL = 1e-11;
export const LESSER_PART = 0.2;
export const MAIN_PART = 0.5;
export const MOST_LISTED = 8;
export const MOST_ROLLS_NAMED = 4;
/** @type {Record<string, string>} */
export const PICKS = {
  "unlucky-roll": "{total} is unlucky, so it has no move",
  "too-many-picked": "a move may shut at most {most} at a time",
  "opening-tile": "the first move must include the {tile}",
  "tile-covered": "{back} can't be shut while {front} is open in front of it",
  "no-result": "the operations make nothing of {roll:roll}",
  "no-move": "the open tiles have no move for {roll:roll}",
  "over-total": "these tiles add up to more than {total}",
  "dead-end": "no open tiles can be added to these to make {total}",
  "wrong-result": "for {roll:roll}, the tiles must make {totals:or}: {moves:advice}",
  "not-allowed": "{rule:rule} don't allow these tiles for {roll:roll}: {moves:advice}",
  "rest-not-open": "the open tiles have no such move for {roll:roll}: {moves:advice}",
};
/** @type {Record<string, string>} */
export const RULES_WITH_FACES = {
  "operations": "the operations",
  "lives": "lives",
};
/** @type {Record<string, string>} */
export const SENTENCES = {
  "only-choice": "{doing} is your only choice.",
  "shuts-box": "{doing} shuts the box.",
  "close": "{doing} is about as good as {other_doing}.",
  "tie-break": "Both are as good for {aim}, but {doing} scores less on average than {other}.",
  "not-best": "{doing} was suggested, but {other_doing} is better for {aim}.",
  "reaches-target": "You need {target_text} or less, and {doing} gets you there, but {other_doing} doesn't.",
  "last-chance": "{doing} leaves you a chance of {aim}, but {other_doing} doesn't.",
  "fewer-points": "{doing} brings your score down to {score_text}, but {other_doing} only to {other_score_text}.",
  "shut-next": "{doing} beats {other}: your chance to shut the box next roll is {ways} in {out_of} instead of {other_ways}.",
  "target-next": "You need {target_text} or less, and {doing} is more likely than {other} to get you there next roll.",
  "play-safe": "You need {target_text} or less, so play safe: {doing} gets stuck next roll less often than {other}.",
  "covers-rolls": "{doing} leaves a move for a roll of {rolls}, but {other_doing} doesn't.",
  "one-die": "{doing} lets you throw one die next, so it is safer than {other_doing}.",
  "safer": "{doing} is safer than {other}: your chance of a move next roll is {ways} in {out_of} instead of {other_ways}.",
  "target": "You need {target_text} or less, and {doing} gives you a better chance than {other}.",
  "bold": "To win, go for the whole box: {doing} makes that more likely than {other}.",
  "hard-tile": "The {tile} is harder to shut than the {kept}, so get rid of it now.",
  "bigger-moves": "On average, {doing} lets you shut a bigger total than {other}.",
  "long-run": "In the long run, {doing} is better than {other} for {aim}.",
};
