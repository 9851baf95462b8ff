// A double tap plays one step. Its second tap would often land on a control that the first has
// only just put there, so that tap is dropped.

const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS] = [500, 40];

/** @type {{ tap: MouseEvent, control: Element } | undefined} */
let first;

/** @param {unknown} target */
const controlAt = (target) =>
  target instanceof Element ? (target.closest("button, label, summary") ?? target) : document.body;

/** @param {MouseEvent} event */
function isStray({ timeStamp, clientX, clientY }) {
  if (!first || timeStamp - first.tap.timeStamp > DOUBLE_TAP_MS) return false;
  const { x, y } = first.tap;
  if (Math.hypot(clientX - x, clientY - y) > DOUBLE_TAP_PIXELS) return false;
  // Roll stays where it is, but by now it may be another player's.
  const hasPlayed = first.control.matches("#actions *");
  return hasPlayed || controlAt(document.elementFromPoint(x, y)) !== first.control;
}

/** @param {MouseEvent} event */
function dropIfStray(event) {
  if (!event.detail) return; // A key has pressed the button.
  if (isStray(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") first = { tap: event, control: controlAt(event.target) };
}

// A menu opens as soon as it is pressed.
document.addEventListener("mousedown", dropIfStray, { capture: true });
document.addEventListener("click", dropIfStray, { capture: true });
