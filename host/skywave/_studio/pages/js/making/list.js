// A long list, with a search over it. It draws a page of rows at a time.

import { h, painter } from "../dom.js";
import { button, empty, field, input } from "../widgets.js";

const PAGE = 30;
const FEW = 8;

/** `words(item)` is what the search looks in. `show(items, none)` sets the items, and what to say of none. */
export function searchableList(row, words, ...filters) {
  let [items, none, sought, shown] = [[], "", "", PAGE];
  function oninput({ target }) {
    [sought, shown] = [target.value.trim().toLowerCase(), PAGE];
    update();
  }
  const search = field("Search", input("search", { type: "search", oninput }));
  const rows = h("div.stack");
  const paint = painter(rows, ({ found, left, saying }) => [
    found.length ? h("ul.ruled", found.map(row)) : empty(saying),
    left > 0 &&
      h(
        "div.row",
        button("Show more", () => update((shown += 3 * PAGE))),
        h("span.faint", `${left} more`),
      ),
  ]);
  function update() {
    const found = items.filter((item) => words(item).toLowerCase().includes(sought));
    search.hidden = items.length <= FEW && !sought;
    paint({
      found: found.slice(0, shown),
      left: found.length - shown,
      saying: items.length ? "No match." : none,
    });
  }
  return {
    element: h("div.stack", h("div.fields.roomy.filters", filters, search), rows),
    show(...state) {
      [items, none] = state;
      update();
    },
  };
}
