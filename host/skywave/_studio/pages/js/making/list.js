// A long list, with a search over it. It draws a page of rows at a time.

import { h, painter } from "../dom.js";
import { button, capital, empty, field, input, select } from "../widgets.js";

const PAGE = 30;
const FEW = 8;

/**
 * `words(item)` is what the search looks in. With `groups`, a menu of its `names` picks items by `of(item)`.
 * `show(items, none)` sets the items, and what to say of none.
 */
export function searchableList(row, words, groups = null) {
  let [items, none, sought, group, shown] = [[], "", "", "", PAGE];
  const among = (name) => items.filter((item) => !name || groups.of(item) === name);
  function oninput({ target }) {
    [sought, shown] = [target.value.trim().toLowerCase(), PAGE];
    update();
  }
  const search = field("Search", input("search", { type: "search", oninput }));
  const menu = h("div", { onchange: ({ target }) => update((group = target.value)) });
  const paintMenu = painter(menu, (options) => field("Show", select("shown", options, group)));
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
    const found = among(group).filter((item) => words(item).toLowerCase().includes(sought));
    search.hidden = items.length <= FEW && !sought;
    menu.hidden = !groups || !items.length;
    const option = (name) => [name, `${capital(name || "all")} (${among(name).length})`];
    if (groups) paintMenu(["", ...groups.names].map(option));
    paint({
      found: found.slice(0, shown),
      left: found.length - shown,
      saying: items.length ? "No match." : none,
    });
  }
  return {
    element: h("div.stack", h("div.fields.roomy.filters", menu, search), rows),
    show(...state) {
      [items, none] = state;
      update();
    },
  };
}
