// What runs in a `Thinker`'s worker. It loads saved games, and answers one question about them.
// Games with equal rules share a box, so what one question solves is there for the next.

import { StbError } from "../base/checks.js";
import { rate } from "../game/rating.js";

/** @param {(save: string) => any} load */
export function answerQuestions(load) {
  /** @param {MessageEvent<import("./queue.js").Question>} event */
  self.onmessage = ({ data: { saves, method, args } }) => {
    try {
      const games = saves.map(load);
      const result = method === "rate" ? rate(games, ...args) : games[0][method](...args);
      // A hint's `whyNot` can't be sent, so all of its answers are.
      /** @type {{ choice: unknown }[]} */
      const options = result.options ?? [];
      self.postMessage({ result, reasons: options.map(({ choice }) => result.whyNot(choice)) });
    } catch (error) {
      // A copied error loses its class and its fields, so a refusal goes as plain data.
      const isRefusal = error instanceof StbError;
      self.postMessage(isRefusal ? { refusal: { ...error, message: error.message } } : { error });
    }
  };
}
