// Draws a hint or a review.

import { byId, element, setText } from "./view.js";
/** @import { Note } from "shut-the-box-core" */
/** @import { Choice } from "./view.js" */

/**
 * A hint's choices, the best first.
 * @typedef {object} Table
 * @property {Record<string, string>} columns Each figure's heading, and what it means.
 * @property {{ choice: Choice, name: string, text: string, figures: string[] }[]} rows
 * @property {boolean} mayTie Whether the game can end in a tie.
 */

/**
 * @typedef {object} Advice
 * @property {string} text
 * @property {Note | null} [note] What a limit left out.
 * @property {Table} [table]
 * @property {Choice | null} [move] One to pick at once.
 */

/**
 * @param {Advice | "thinking" | null} advice
 * @param {(choice: Choice) => void} take Called with the choice that is tapped.
 */
export function drawHint(advice, take) {
  const { text, note, table, move } =
    advice === "thinking" || !advice ? { text: "Thinking…" } : advice;
  byId("hints").hidden = !advice;
  byId("hint").setAttribute("aria-expanded", !!advice);
  byId("hint").classList.toggle("busy", advice === "thinking");
  setText("reason", text);
  // A long reason for a move scrolls, so that the move stays in view.
  byId("reason").classList.toggle("scrolls", !!move);
  setText("note", note?.text ?? "");
  byId("options").hidden = !table;
  if (table) drawTable(table, take);
}

/** @type {(table: Table, take: (choice: Choice) => void) => void} */
function drawTable({ columns, rows, mayTie }, take) {
  const headings = ["Choice", ...Object.keys(columns)].map((name) =>
    element("th", "", name, mayTie && name === "Win" ? element("small", "", "tie = ½") : ""),
  );
  byId("headings").replaceChildren(...headings);
  byId("legend").replaceChildren(
    ...Object.entries(columns).flatMap(([name, meaning]) => [
      element("b", "", name),
      ` ${meaning} `,
      mayTie && name === "Win" ? "A tie counts as half a win, or less if more share it. " : "",
    ]),
  );
  byId("hint-rows").replaceChildren(
    ...rows.map(({ choice, name, text, figures }, rank) => {
      const button = element("button", "", name, rank ? "" : element("span", "badge", "best"));
      button.addEventListener("click", () => {
        setText("reason", text);
        take(choice);
      });
      return element("tr", "", ...[button, ...figures].map((cell) => element("td", "", cell)));
    }),
  );
}
