// A rotary knob that turns by dragging, or by the arrow keys.

import { h } from "../dom.js";

const SWEEP_DEGREES = 270;
const DRAG_PIXELS = 160;

/** `onTurn` is given a whole number from 0 to `most`. */
export function knob({ label, most, step = 1, onTurn }) {
  let value = 0;
  let grip = null;

  function turn(to) {
    const next = Math.min(most, Math.max(0, Math.round(to)));
    if (next !== value) onTurn(next);
  }

  function onkeydown(event) {
    const moves = {
      ArrowUp: step,
      ArrowRight: step,
      ArrowDown: -step,
      ArrowLeft: -step,
      Home: -most,
      End: most,
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    turn(value + moves[event.key]);
  }

  const handle = h("div.knob", {
    role: "slider",
    tabindex: 0,
    "aria-label": label,
    "aria-valuemin": 0,
    "aria-valuemax": most,
    onkeydown,
    onpointerdown(event) {
      handle.setPointerCapture(event.pointerId);
      grip = { value, along: event.clientX - event.clientY };
    },
    onpointermove: (event) =>
      grip && turn(grip.value + ((event.clientX - event.clientY - grip.along) * most) / DRAG_PIXELS),
    onlostpointercapture: () => (grip = null),
  });

  function show(shown, words = String(shown)) {
    value = shown;
    handle.setAttribute("aria-valuenow", value);
    handle.setAttribute("aria-valuetext", words);
    handle.style.setProperty("--turn", `${((most ? value / most : 0.5) - 0.5) * SWEEP_DEGREES}deg`);
  }

  return { element: h("div.knob-mount", handle, h("span.caption", { "aria-hidden": "true" }, label)), show };
}
