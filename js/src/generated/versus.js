// Written by tools/javascript_data.py from the Python library. Make changes there.

export const FORMS = {
  freeze: {"title":"Freeze","summary":"Each player has a board, and the dice pass after each roll. A roll with no move freezes your board. The first to shut every tile wins. Once all are frozen, the lowest score wins.","miss":"ends","sharesBoard":false,"keepsDice":false,"reopens":false,"mustTry":false,"mostSeats":4,"mostTiles":12},
  race: {"title":"Race","summary":"Each player has a board, and the dice pass after each roll, even one with no move. The first to shut every tile wins. If no one can ever move again, the lowest score wins.","miss":"passes","sharesBoard":false,"keepsDice":false,"reopens":false,"mustTry":true,"mostSeats":4,"mostTiles":12},
  shared: {"title":"Shared","summary":"Two players share one board, and the dice pass after each roll. Whoever shuts the last tile wins, and whoever has no move loses.","miss":"loses","sharesBoard":true,"keepsDice":false,"reopens":false,"mustTry":false,"mostSeats":2,"mostTiles":26},
  canoga: {"title":"Canoga","summary":"Two players have a board each. A move shuts your own tiles or reopens your rival's, and you roll until you have no move. To win, shut your last tile or reopen your rival's last shut one. If no one can ever move again, the lowest score wins. The winner's points are the rival's open tiles or, after a win by reopening, their own shut ones.","miss":"passes","sharesBoard":false,"keepsDice":true,"reopens":true,"mustTry":false,"mostSeats":2,"mostTiles":11},
};
export const ERROR_BOUND = 1e-09;
export const FEWEST_TILES = 12;
export const LONGEST_WAITS = 64;
export const MOST_SWEEPS = 20000;
export const MOST_TILES = 18;
export const PATIENCE = 24;
export const RACE_PATIENCE = 0.9;
export const ROUNDING = 1e-14;
export const ROUNDING_BOUND = 1e-12;
export const RUNS_PER_DOUBLING = 32;
export const SCORE_WEIGHT = 1e-06;
export const SETTLED = [1e-11,1e-13,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14,1e-14];
export const SINGLE_ROLLS = 256;
export const STALLING = 2e-10;
export const TIE = 1e-10;
export const USUAL_LINKS = 128;
/** @type {Record<string, string>} */
export const VERSUS_SENTENCES = {
  "reopens-last": "{doing} [leaves|would have left|left] your rival no shut tile, which [wins|would have won|won].",
  "win-next": "{doing} [beats|was better than] {other}: your chance to win [next roll|on the roll after] [is|would have been|was] {odds} instead of {other_odds}.",
  "sets-back": "{doing} [sets|would have set|set] your rival back to an open total of {total} instead of {other_total}.",
  "gets-ahead": "{doing} [brings|would have brought|brought] your open total down to {total}, but {other_doing} [leaves|left|would have left] {other_total}.",
  "rare-chance": "Fewer rolls [can|could] {verb} the {tile} than [can|could] {other_verb} the {kept}, so [take this chance|that was the chance to take].",
  "nearer-win": "{doing} [leaves|would have left|left] you nearer a win than {other}: the tiles for your shorter way to it [add|would have added|added] up to {total} instead of {other_total}.",
  "denies-move": "{doing} [beats|was better than] {other}: your rival's chance of a move [is|would have been|was] {odds} instead of {other_odds}.",
  "outlasts": "With the best play, {doing} [is|was] less likely than {other} to lose the game by your [next|following] roll.",
};
