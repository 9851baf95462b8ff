// What test_web.py runs in the example page.

const all = (selector) => [...document.querySelectorAll(selector)];
const text = (id) => document.getElementById(id).textContent;

export const shown = () => ({
  open: all(".tile:enabled")
    .map((tile) => tile.ariaLabel.slice(5))
    .sort(),
  roll: all(".die:not(.blank)").map(
    (die) => Number(die.textContent) || die.querySelectorAll(".pip").length,
  ),
  totals: all(".total").map((total) => Number(total.textContent)),
  places: all(".place").map((place) => place.textContent),
  equation: text("equation"),
  status: text("status"),
  verdict: text("verdict"),
  fits: document.documentElement.scrollWidth <= innerWidth,
});

/** The open tiles of each board. */
export const boards = () =>
  all(".board").map((board) =>
    [...board.querySelectorAll(".tile:not(.shut)")].map((tile) => Number(tile.textContent)),
  );

/** What is said and picked each time that it changes, until it is a person's roll. */
export const follow = () =>
  new Promise((resolve) => {
    const seen = new Set();
    new MutationObserver(() => {
      const picked = all('[aria-pressed="true"]').map((tile) => tile.textContent);
      seen.add(`${all(".playing .name")[0].textContent} | ${text("status")} | ${picked}`);
      if (text("status").endsWith("Your roll.")) resolve([...seen]);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
    click(["#shut"]);
  });

export const isInView = (selector) =>
  all(selector).every((one) => {
    const { top, left, bottom, right } = one.getBoundingClientRect();
    return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  });

/** What has the focus, and whether it is on the screen. */
export function focused() {
  const { top, bottom } = document.activeElement.getBoundingClientRect();
  return [document.activeElement.id, top >= 0 && bottom <= innerHeight];
}

/** Starts the thinking, and measures the longest frame as a share of the wait. */
export async function longestFrame(until) {
  const began = performance.now();
  let [longest, last, wasBusy] = [0, began, false];
  document.querySelector("#go-on:not([hidden] *), #hint").click();
  do {
    wasBusy ||= !!document.querySelector(".busy");
    await new Promise(requestAnimationFrame);
    [longest, last] = [Math.max(longest, performance.now() - last), performance.now()];
  } while (!document.querySelector(until));
  return { share: longest / (last - began), wasBusy };
}

export function submit(fields) {
  click(["#new-game"]);
  const form = document.forms.settings;
  for (const [name, value] of Object.entries(fields)) {
    form.elements[name].value = value;
    form.elements[name].dispatchEvent(new Event("change", { bubbles: true }));
  }
  form.requestSubmit();
}

export function click(selectors) {
  for (const selector of selectors) document.querySelector(selector).click();
}

export const menus = () => Object.fromEntries(new FormData(document.forms.settings));

export const styles = (selector, name) => all(selector).map((one) => getComputedStyle(one)[name]);

export const clippedMenus = () =>
  all("select")
    .filter((menu) => {
      const { left, right, width } = menu.getBoundingClientRect();
      menu.style.width = "max-content";
      return left < 0 || right > innerWidth || width < menu.getBoundingClientRect().width;
    })
    .map((menu) => menu.name);
