// Addresses within the studio, and the links that choose a DJ or a month.

import { h } from "./dom.js";
import { findDj, now, station } from "./station.js";
import { addMonths, dateOf, spell } from "./time.js";

export const place = (page, query = {}) => `#/${page}?${new URLSearchParams(query)}`;

/** The DJ stays chosen from page to page. */
export function chooseDj(id) {
  const dj = findDj(id ?? sessionStorage.getItem("dj"));
  sessionStorage.setItem("dj", dj.id);
  return dj;
}

/** Today, or the nearest day of the DJ's broadcast. */
export const nearestDay = (dj) => dateOf(dj.end ? Math.min(Math.max(now(), dj.start), dj.end - 1) : now());

export function djLinks(page, chosen, query = {}) {
  const link = ({ id, name }) => {
    const current = id === chosen.id && "true";
    return h(
      "a.button",
      { href: place(page, { ...query, dj: id }), "aria-current": current, "data-key": `dj ${id}` },
      name,
    );
  };
  return station.djs.length > 1 && h("nav.row.djs", { "aria-label": "DJs" }, station.djs.map(link));
}

export function monthLinks(month, placeOf) {
  const link = (step, label, arrow) =>
    h("a.button", { href: placeOf(addMonths(month, step)), "aria-label": label, "data-key": label }, arrow);
  const title = h("h2", spell(`${month}-01`, { month: "long", year: "numeric" }));
  return h("div.row", link(-1, "Previous month", "‹"), link(1, "Next month", "›"), title);
}
