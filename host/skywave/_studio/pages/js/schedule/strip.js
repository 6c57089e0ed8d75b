// An hour drawn to scale.

import { h, percent } from "../dom.js";
import { HOUR } from "../time.js";

export function strip(items) {
  const piece = ({ kind, start, seconds }) =>
    h("i", { "data-kind": kind, style: { left: percent(start / HOUR), width: percent(seconds / HOUR) } });
  const isSong = (item) => item.kind === "song";
  // Songs first, so that the shortest speech still shows on top of them.
  return h(
    "div.strip",
    { "aria-hidden": "true" },
    items.filter(isSong).map(piece),
    items.filter((item) => !isSong(item)).map(piece),
  );
}
