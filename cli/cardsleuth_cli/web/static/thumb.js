// A double tap is one tap. Its second half would land on whatever the first half put there.

const DOUBLE_MS = 400;
const DOUBLE_PIXELS = 24;

export function guardAgainstDoubleTaps() {
  let last = { time: Number.NEGATIVE_INFINITY, x: 0, y: 0 };
  /** @param {MouseEvent} event */
  function guard(event) {
    const { timeStamp: time, clientX: x, clientY: y } = event;
    const target = /** @type {Element} */ (event.target);
    // A key makes a click with no count, and a label passes its click on at the same instant.
    if (event.detail === 0 || time === last.time) return;
    if (time - last.time < DOUBLE_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_PIXELS) {
      event.preventDefault();
      event.stopPropagation();
    } else if (target.closest('button:not([data-toggles])')) {
      last = { time, x, y };
    }
  }
  addEventListener('click', guard, { capture: true });
}
