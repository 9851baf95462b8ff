// Written by tools/javascript_data.py from the Python library. Make changes there.

import { refusal } from "../base/wording.js";

/** @param {Record<"tiles" | "open", unknown>} facts */
export function alreadyShut(facts) {
  return refusal("already-shut", "already shut: {tiles:list}; the open tiles are {open:list}", facts);
}

/** @param {Record<"given" | "open" | "allowed", unknown>} facts */
export function diceNotAllowed(facts) {
  return refusal("dice-not-allowed", "can't throw {given:dice} with {open:list} open: throw {allowed:throws}", facts);
}

export function emptyMove() {
  return refusal("empty-move", "a move must shut at least one tile");
}

/** @param {Record<"open" | "limit", unknown>} facts */
export function endlessDoubles(facts) {
  return refusal("endless-doubles", "these dice throw so many doubles with {open:list} open that the game would pass the limit of {limit} rolls and moves: load them less, or let doubles earn no lives", facts);
}

/** @param {Record<"given" | "dice", unknown>} facts */
export function facesMiscounted(facts) {
  return refusal("faces-miscounted", "{given:quoted} is no roll of these dice: give {dice:face-count}", facts);
}

/** @param {Record<"rule" | "total", unknown>} facts */
export function facesNeeded(facts) {
  return refusal("faces-needed", "{rule:rule} depend on the faces, so the total {total} is not enough: give the faces, such as [5, 3] or [5]", facts);
}

export function gameOver() {
  return refusal("game-over", "the game is over: undo, restart or start a new game");
}

/** @param {Record<"limit", unknown>} facts */
export function gameTooLong(facts) {
  return refusal("game-too-long", "the game has {limit} rolls and moves, which is the limit", facts);
}

/** @param {Record<"open" | "back" | "front", unknown>} facts */
export function impossibleBoard(facts) {
  return refusal("impossible-board", "the board {open:list} is impossible: {back} can't be shut while {front} is open in front of it", facts);
}

/** @param {Record<"given" | "faces", unknown>} facts */
export function impossibleFaces(facts) {
  return refusal("impossible-faces", "the dice can't show {given:quoted}: {faces:faces}", facts);
}

/** @param {Record<"given" | "totals", unknown>} facts */
export function impossibleTotal(facts) {
  return refusal("impossible-total", "the dice can't make {given:quoted}: totals {totals:span}", facts);
}

/** @param {Record<"tiles" | "back" | "front", unknown>} facts */
export function moveCovered(facts) {
  return refusal("move-covered", "can't shut {tiles:sum}: {back} can't be shut while {front} is open in front of it", facts);
}

/** @param {Record<"roll" | "moves", unknown>} facts */
export function mustReopen(facts) {
  return refusal("must-reopen", "the roll {roll:roll} can shut nothing: reopen {moves:sums}", facts);
}

/** @param {Record<"given", unknown>} facts */
export function nameMissing(facts) {
  return refusal("name-missing", "a player's name must be some text, not {given:quoted}", facts);
}

/** @param {Record<"given", unknown>} facts */
export function nameNotPlain(facts) {
  return refusal("name-not-plain", "the name {given:quoted} holds a control character: use plain text", facts);
}

/** @param {Record<"given" | "limit", unknown>} facts */
export function nameTooLong(facts) {
  return refusal("name-too-long", "the name {given:quoted} is too long: the limit is {limit}", facts);
}

export function noHintNeeded() {
  return refusal("no-hint-needed", "the study is won: there is nothing to hint at");
}

/** @param {Record<"budget", unknown>} facts */
export function noHintsLeft(facts) {
  return refusal("no-hints-left", "no hints are left: the budget was {budget}", facts);
}

export function noMoveToUndo() {
  return refusal("no-move-to-undo", "there is nothing to undo: no move has been played");
}

/** @param {Record<"given" | "tiles", unknown>} facts */
export function noSuchTile(facts) {
  return refusal("no-such-tile", "there is no tile {given:quoted}: this box has {tiles:and}", facts);
}

/** @param {Record<"roll" | "moves", unknown>} facts */
export function notAMiss(facts) {
  return refusal("not-a-miss", "{roll:roll} is no miss: {moves:advice}", facts);
}

/** @param {Record<"tiles" | "roll" | "open" | "moves", unknown>} facts */
export function notAMove(facts) {
  return refusal("not-a-move", "{tiles:sum} is no move for the roll {roll:roll} with {open:list} open: {moves:advice}", facts);
}

/** @param {Record<"roll", unknown>} facts */
export function nothingToReopen(facts) {
  return refusal("nothing-to-reopen", "the roll {roll:roll} can reopen none of the rival's shut tiles", facts);
}

export function nothingToUndo() {
  return refusal("nothing-to-undo", "there is nothing to undo: no one has rolled yet");
}

/** @param {Record<"roll" | "open", unknown>} facts */
export function rollAgain(facts) {
  return refusal("roll-again", "no move makes {roll:roll} with {open:list} open: roll again", facts);
}

export function rollFirst() {
  return refusal("roll-first", "there is no roll to shut tiles for: roll first");
}

/** @param {Record<"roll", unknown>} facts */
export function rollStands(facts) {
  return refusal("roll-stands", "the roll {roll:roll} stands: shut tiles for it first", facts);
}

export function saveAltered() {
  return refusal("save-altered", "the save was altered: its checksum doesn't match its content");
}

/** @param {Record<"detail", unknown>} facts */
export function saveDamaged(facts) {
  return refusal("save-damaged", "the save is damaged: {detail}", facts);
}

/** @param {Record<"expected" | "given", unknown>} facts */
export function saveOfOtherKind(facts) {
  return refusal("save-of-other-kind", "this is no {expected:quoted} save: its format is {given:quoted}", facts);
}

/** @param {Record<"given" | "newest", unknown>} facts */
export function saveTooNew(facts) {
  return refusal("save-too-new", "the save has version {given:quoted}, newer than the {newest} that this release reads: upgrade shut-the-box-core", facts);
}

/** @param {Record<"detail", unknown>} facts */
export function saveUnreadable(facts) {
  return refusal("save-unreadable", "{detail}", facts);
}

export function studyLost() {
  return refusal("study-lost", "the study is lost: undo or restart");
}

export function studyWon() {
  return refusal("study-won", "the study is won: undo or restart");
}

/** @param {Record<"tile" | "times" | "copies", unknown>} facts */
export function tileTooOften(facts) {
  return refusal("tile-too-often", "tile {tile} is listed {times} times, but there are {copies}", facts);
}

/** @param {Record<"tile", unknown>} facts */
export function tileTwice(facts) {
  return refusal("tile-twice", "tile {tile} is listed twice: list each tile once", facts);
}

/** @param {Record<"given", unknown>} facts */
export function totalEntered(facts) {
  return refusal("total-entered", "give the faces, such as [5, 3] or [5], not the total {given:quoted}", facts);
}

/** @param {Record<"total" | "limit", unknown>} facts */
export function totalPastEnding(facts) {
  return refusal("total-past-ending", "a starting total of {total} already reaches the ending's {limit}: start every seat below that", facts);
}

/** @param {Record<"seats" | "given", unknown>} facts */
export function totalsMiscounted(facts) {
  return refusal("totals-miscounted", "startingTotals must have one total for each seat, so {seats}, not {given:quoted}", facts);
}

/** @param {Record<"roll" | "open", unknown>} facts */
export function turnOver(facts) {
  return refusal("turn-over", "no move makes {roll:roll} with {open:list} open: the turn is over", facts);
}

/** @param {Record<"roll" | "moves", unknown>} facts */
export function wrongReopening(facts) {
  return refusal("wrong-reopening", "the roll {roll:roll} can't reopen these tiles: reopen {moves:sums}", facts);
}
