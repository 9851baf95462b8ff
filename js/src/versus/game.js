// A head-to-head game in progress, and its save. `types/versus.d.ts` documents its members.

import { fieldsOf, isObject } from "../base/checks.js";
import { seal, storedFields, unseal } from "../base/saves.js";
import { fieldsNamed } from "../base/store.js";
import { storedBox } from "../box.js";
import { BaseGame, SHARED_FIELDS, readNames } from "../game/base.js";
import { actionsOf, byTurn, entriesOf } from "../game/log.js";
import { summedUp } from "../game/review.js";
import { VERSUS_FORMAT, recordOf, resumed, storedSeating, storedTiles } from "../game/saving.js";
import { storedSettings } from "../rules/settings.js";
import { boardAt, sumOf } from "../rules/tiles.js";
import { checkSolvable, formOf, readSeats } from "./forms.js";
import { headToHead, momentAt } from "./head_to_head.js";
import { hintAt } from "./hints.js";
import { movesAt, rivalShut } from "./machine.js";
import { namedMove, pickToReopen } from "./moves.js";
import { reviewVersusTurn } from "./review.js";
import { START_FIELDS, optionsOfStart, readStart, storedStart } from "./start.js";
/** @import { Tile } from "../types/box.js" */
/** @import { Action, Form as DeclaredForm, Game as Declared, GameOptions, Policy } from "../types/versus.js" */
/** @import { Form } from "./forms.js" */
/** @import { VersusMoment } from "./head_to_head.js" */

/** The newest version of its saves. */
const WITH_OWN_START = 2;
const STORED_FIELDS = ["form", "rules", "players", "seed", "hints_used", "actions"];
const SNAPSHOT_FIELDS = [...SHARED_FIELDS, "boards", "ended", "winners", "points"];

/**
 * @extends {BaseGame<VersusMoment, Action, Form>}
 * @implements {Declared}
 */
export class Game extends BaseGame {
  /**
   * @param {DeclaredForm} declared
   * @param {GameOptions} options
   */
  constructor(declared, options = {}) {
    const form = formOf(declared);
    const given = fieldsOf(options, "a game's options", ["players", "seed", ...START_FIELDS]);
    const players = given.players ?? 2;
    const names = readNames(Array.isArray(players) ? players : readSeats(form, players));
    const start = momentAt(readStart(form, readSeats(form, names.length), given));
    const parts = { box: form.declared.box, names, seed: given.seed, start, setup: form };
    super({ ...parts, kind: headToHead(form) }, (game) => ({
      ...fieldsNamed(game, SNAPSHOT_FIELDS),
      actions: actionsOf(game._entries(), game._state().kind.actionOf, true),
    }));
  }

  /** @param {string} text */
  static load(text) {
    return unseal(text, VERSUS_FORMAT, WITH_OWN_START, (body) => {
      const hasStart = START_FIELDS.some((name) => name in body);
      storedFields(body, [...STORED_FIELDS, ...(hasStart ? START_FIELDS : [])]);
      const box = storedBox(body.rules);
      const form = formOf({ name: body.form, box });
      const options = { ...storedSeating(body), ...optionsOfStart(form, hasStart ? body : null) };
      const game = new this(form.declared, /** @type {GameOptions} */ (options));
      return resumed(
        game,
        body,
        (verb, mask) => verb === "reopen" && game.reopen(storedTiles(box, mask)),
      );
    });
  }

  save() {
    const { setup: form, table, names, seed, hints, start } = this._state();
    const ownStart = storedStart(form, start.now.position);
    return seal(VERSUS_FORMAT, ownStart ? WITH_OWN_START : 1, {
      form: form.declared.name,
      rules: storedSettings(table.settings).rules,
      players: names,
      seed,
      hints_used: hints,
      actions: this._entries().map(recordOf),
      ...ownStart,
    });
  }

  get form() {
    return this._state().setup.declared;
  }

  get boards() {
    return this._now().position.boards.map((board) => boardAt(this._state().table, board));
  }

  get ended() {
    return [...this._now().position.ended];
  }

  get winners() {
    return [...this._now().position.winners];
  }

  get moves() {
    const form = this._state().setup;
    const { position, roll } = this._now();
    return roll ? movesAt(form, position, roll).map((move) => namedMove(form, move)) : [];
  }

  get places() {
    const { boards, winners } = this._now().position;
    const ranks = boards.map((board, seat) =>
      winners.includes(seat) ? -1 : this._state().table.score(board),
    );
    return ranks.map((rank) => 1 + ranks.filter((other) => other < rank).length);
  }

  get points() {
    const { setup: form, table, log } = this._state();
    if (!form.reopens) return null;
    const { boards, seat, winners } = log.now.position;
    return boards.map((own, one) => {
      if (`${winners}` !== `${one}`) return 0;
      const theirs = boards[1 - one];
      const byReopening = one === seat && theirs === table.full && (log.entry?.move ?? 0) < 0;
      return sumOf(table, byReopening ? table.full ^ own : theirs);
    });
  }

  /** @param {readonly Tile[]} tiles */
  reopen(tiles) {
    return this.shut(isObject(tiles) ? tiles : { reopen: tiles });
  }

  /**
   * @param {readonly Tile[]} tiles
   * @param {{ reopen?: boolean | undefined }} options
   */
  pick(tiles = [], options = {}) {
    const roll = this._awaitedRoll();
    if (fieldsOf(options, "a pick's options", ["reopen"]).reopen)
      return pickToReopen(this._state().setup, this._now().position, roll, tiles);
    return this.box.pick({ ...this.board, roll: roll.faces }, tiles);
  }

  hint(options = {}) {
    const { position, roll } = this._playing();
    fieldsOf(options, "a head-to-head hint's options", []);
    const hint = hintAt(this._state().setup, position, roll);
    this.countHint();
    return hint;
  }

  /**
   * @override
   * @param {Policy} policy
   */
  choose(policy) {
    const form = this._state().setup;
    const { position, roll } = this._playing();
    const mustReopen = roll && movesAt(form, position, roll)[0] < 0;
    if (typeof policy !== "function" || !mustReopen) return super.choose(policy);
    return super.choose(() => {
      const answer = policy({
        ...this.position,
        ...boardAt(form.table, rivalShut(form, position)),
      });
      return Array.isArray(answer) ? { reopen: answer } : answer;
    });
  }

  /** @param {Policy} policy */
  playTurn(policy) {
    return this._atOnce(() => {
      let taken = 1;
      while (!this.step(policy).endsTurn) taken++;
      return this._played(taken);
    });
  }

  /** @returns {Game} */
  newGame() {
    const { setup: form, names, start } = this._state();
    const ownStart = optionsOfStart(form, storedStart(form, start.now.position));
    return new Game(form.declared, { players: names, ...ownStart });
  }

  review(options = {}) {
    const { setup: form, table } = this._state();
    fieldsOf(options, "a head-to-head review's options", []);
    checkSolvable(form);
    const turns = byTurn(this._entries()).map((entries) => reviewVersusTurn(form, entries));
    const totals = this._now().position.boards.map((board) => table.score(board));
    return { ...summedUp(this, turns), totals, note: null };
  }

  /**
   * What `playTurn` gives, once it has taken so many actions.
   * @param {number} taken
   */
  _played(taken) {
    return actionsOf(entriesOf(this._log(), true).slice(-taken), this._state().kind.actionOf);
  }
}
