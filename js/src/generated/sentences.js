// Written by tools/javascript_data.py from the Python library. Make changes there.

/** @type {Record<string, string>} */
export const AIMS = {
  "score": "a low score",
  "shut": "shutting the box",
  "at-most": "scoring {target_text} or less",
  "maximize": "your goal",
  "win": "winning",
  "tie": "a tie",
  "level": "beating a typical score",
};
export const CLOSE = 0.01;
/** @type {Record<string, string>} */
export const DOING = {
  "shut": "shutting",
  "reopen": "reopening",
  "throw": "throwing",
};
export const EQUAL = 1e-11;
export const LESSER_PART = 0.2;
export const MAIN_PART = 0.5;
export const MOST_LISTED = 8;
export const MOST_ROLLS_NAMED = 4;
/** @type {Record<string, string>} */
export const NOTES = {
  "box-too-large": "There are no win chances, because the box is too large for them.",
  "review-too-long": "Win chances are left out, because they would take minutes for so long a game. So each choice is judged by the score alone.",
};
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
export const PURPOSES = {
  "win": " to win",
  "round": " to win the round",
  "lead": " to beat those who [have|had] played",
  "tie": " for at least a tie",
};
/** @type {Record<string, string>} */
export const RULES_WITH_FACES = {
  "operations": "the operations",
  "lives": "lives",
};
/** @type {Record<string, string>} */
export const SENTENCES = {
  "only-choice": "{doing} [is|was] your only choice.",
  "shuts-box": "{doing} [shuts|would have shut|shut] the box.",
  "close": "{doing} [is|was] about as good as {other_doing}.",
  "tie-break": "Both [are|were] as good for {aim}, but {doing} [scores|would have scored|stood to score] less on average than {other}.",
  "no-chance": "Neither [leaves|left] you a chance of {aim}, but {doing} [scores|would have scored|stood to score] less on average than {other}.",
  "not-best": "{doing} was suggested, but {other_doing} [is|was] better for {aim}.",
  "reaches-target": "You [need|needed] {target_text} or less{purpose}, and {doing} [gets|would have got|got] you there, but {other_doing} [doesn't|didn't|wouldn't have].",
  "last-chance": "{doing} [leaves|would have left|left] you a chance of {aim}, but {other_doing} [doesn't|didn't|wouldn't have].",
  "fewer-points": "{doing} [brings|would have brought|brought] your score down to {score_text}, but {other_doing} only to {other_score_text}.",
  "shut-next": "{doing} [beats|was better than] {other}: your chance to shut the box [next roll|on the roll after] [is|would have been|was] {odds} instead of {other_odds}.",
  "target-next": "You [need|needed] {target_text} or less{purpose}, and {doing} [is|was] more likely than {other} to get you there [next roll|on the roll after].",
  "play-safe": "You [need|needed] {target_text} or less{purpose}, so [play safe|safety came first]: {doing} [gets|stood to get] stuck [next roll|on the roll after] less often than {other}.",
  "covers-rolls": "{doing} [leaves|would have left|left] a move for a roll of {rolls}, but {other_doing} [doesn't|didn't|wouldn't have].",
  "one-die": "{doing} [lets|would have let|let] you throw one die next, so it [is|was] safer than {other_doing}.",
  "safer": "{doing} [is|was] safer than {other}: your chance of a move [next roll|on the roll after] [is|would have been|was] {odds} instead of {other_odds}.",
  "target": "You [need|needed] {target_text} or less{purpose}, and {doing} [gives|would have given|gave] you a better chance than {other}.",
  "bold": "[Go|It was right to go] for the whole box: {doing} [makes|would have made|made] that more likely than {other}.",
  "hard-tile": "The {tile} [is|was] harder to shut than the {kept}, so [get rid of it now|it was the one to get rid of].",
  "bigger-moves": "On average, {doing} [lets|would have let|let] you shut a bigger total than {other}.",
  "long-run": "In the long run, {doing} [is|was] better than {other} for {aim}.",
  "gave-up-move": "Giving up left your score at {other_score_text}, but {doing} would have brought it down to {score_text}.",
  "gave-up-roll": "Giving up left your score at {other_score_text}, but {doing} would have given you a chance of {odds} of a move.",
};
