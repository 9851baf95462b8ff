// What lets a page follow a game: a state that is replaced and never changed, its snapshot, and
// the listeners.
//
// Frameworks reach a game through a Proxy, which has no private fields. So the members that
// callers should leave alone begin with "_" instead, here and in every subclass. They are methods,
// because such a Proxy also wraps whatever a getter gives.

import { StbError, show } from "./checks.js";
import { cached } from "./lists.js";

/** @typedef {(snapshot: any) => void} Listener */

/** @type {WeakMap<object, any>} By state. */
const snapshots = new WeakMap();
/** @type {WeakMap<object, { snapshot: () => any, subscribe: (listener: Listener) => () => void }>} */
const boundMethods = new WeakMap();

/** @template {object} State */
export class Store {
  /**
   * @param {State} state
   * @param {(store: any) => object} draw Gives the fields of a snapshot.
   */
  constructor(state, draw) {
    const audience = new Audience();
    // Behind functions, these are out of a Proxy's reach. Yet it sees `state` being replaced, which
    // is how Vue knows to redraw.
    this._cell = { state: () => state, audience: () => audience, draw: () => draw(this) };
  }

  get snapshot() {
    return boundTo(this).snapshot;
  }

  get subscribe() {
    return boundTo(this).subscribe;
  }

  toJSON() {
    return this.snapshot();
  }

  _state() {
    return this._cell.state();
  }

  /** @param {State} state */
  _replace(state) {
    this._cell.state = () => state;
    this._cell.audience().tell(this);
  }

  /** @param {Partial<State>} changes */
  _change(changes) {
    this._replace({ ...this._state(), ...changes });
  }

  /**
   * Does work that may change the state many times, and tells the listeners once.
   * @template Result
   * @param {() => Result} work
   */
  _atOnce(work) {
    const audience = this._cell.audience();
    const before = this._state();
    audience.holds++;
    try {
      return work();
    } finally {
      audience.holds--;
      if (this._state() !== before) audience.tell(this);
    }
  }
}

/**
 * Methods that work on their own. Each Proxy has its own pair, so that it sees what they read.
 * @param {Store<any>} store
 */
function boundTo(store) {
  return cached(boundMethods, store, () => {
    const snapshot = () => cached(snapshots, store._state(), () => frozen(store._cell.draw()));
    return { snapshot, subscribe: (listener) => store._cell.audience().add(listener, snapshot()) };
  });
}

/** @type {(store: any, names: string[]) => object} */
export const fieldsNamed = (store, names) =>
  Object.fromEntries(names.map((name) => [name, store[name]]));

/**
 * Freezes plain data, all the way down.
 * @type {<Data>(data: Data) => Data}
 */
function frozen(data) {
  if (!Object.isFrozen(data)) Object.values(Object.freeze(data)).forEach(frozen);
  return data;
}

class Audience {
  /** While there are any, no one is told. */
  holds = 0;
  /** @type {Set<Listener>} */
  #listeners = new Set();
  /** @type {[Listener, unknown][]} */
  #untold = [];

  /** @type {(listener: Listener, snapshot: unknown) => () => void} */
  add(listener, snapshot) {
    if (typeof listener !== "function")
      throw new StbError(`a listener must be a function, not ${show(listener)}`);
    /** @type {Listener} A function that subscribes twice is called, and stopped, twice. */
    const subscribed = (one) => listener(one);
    const stop = () => void this.#listeners.delete(subscribed);
    this.#listeners.add(subscribed);
    try {
      listener(snapshot);
    } catch (error) {
      stop();
      throw error;
    }
    return stop;
  }

  /**
   * A listener may itself change the game, and then all still hear of each change in order. If one
   * throws, the others are told first.
   * @param {Store<any>} store
   */
  tell(store) {
    if (this.holds || !this.#listeners.size) return;
    const isTelling = this.#untold.length > 0;
    for (const listener of this.#listeners) this.#untold.push([listener, store.snapshot()]);
    if (isTelling) return;
    const errors = [];
    for (; this.#untold.length; this.#untold.shift()) {
      const [listener, snapshot] = this.#untold[0];
      try {
        if (this.#listeners.has(listener)) listener(snapshot);
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length) throw errors[0];
  }
}
