// World: stories, rumours, weather and lore.

import { djPath, get } from "../api.js";
import { fill, h, painter } from "../dom.js";
import { chooseDj, djLinks, monthLinks, nearestDay, place } from "../places.js";
import { passage } from "../schedule/workings.js";
import { findDj, isGuest, station, watch } from "../station.js";
import {
  capital,
  empty,
  field,
  form,
  input,
  panel,
  select,
  showError,
  submit,
  valuesOf,
  wideField,
} from "../widgets.js";
import { arcs, rumours } from "./stories.js";
import { weather } from "./weather.js";

function loreSearch(dj) {
  const found = h("div.stack.tight", { "aria-live": "polite" });
  let latest = null;

  async function search(query) {
    const asked = (latest = get(`lore?${new URLSearchParams(query)}`));
    fill(found, empty("Searching…"));
    const passages = await asked.finally(() => asked === latest && fill(found));
    if (asked !== latest) return;
    const nothing = query.dj ? `${findDj(query.dj).name} knows no lore.` : "The station has no lore yet.";
    fill(found, passages.length ? passages.map(passage) : empty(nothing));
  }

  /** What one DJ knows must not stand under another's name. */
  function onchange({ target }) {
    const query = valuesOf(target.form);
    latest = null;
    fill(found);
    if (query.query) search(query).catch(showError);
  }

  const eyes = [...station.djs.map(({ id, name }) => [id, name]), ["", "You (all lore)"]];
  const fields = [
    wideField("Search for", input("query", { type: "search", required: true })),
    field("As known to", select("dj", eyes, dj.id, { onchange })),
  ];
  return panel("Lore", form(search, h("div.row.low", fields, submit("Search"))), found);
}

function standings(all) {
  const standing = ({ name, fortune, cause }) =>
    h("li.small", h("b", capital(name)), `: ${fortune} `, h("span.faint", cause && `(${cause})`));
  return (
    all.length > 0 &&
    panel(
      null,
      h(
        "details",
        h("summary", "Who is up and who is down, as the month ends"),
        h("ul.ruled", all.map(standing)),
      ),
    )
  );
}

export async function worldPage(query, signal) {
  const dj = chooseDj(query.dj);
  const month = query.month ?? nearestDay(dj).slice(0, 7);
  const [stories, gossip, skies, fortunes] = [h("div.stack"), h("div"), h("div"), h("div")];
  const paintStories = painter(stories, (data) => arcs(data, dj.id));
  const paintGossip = painter(gossip, (data) => rumours(data, dj.id));
  const paintSkies = painter(skies, (data) => weather(data, dj.id));
  const paintFortunes = painter(fortunes, standings);

  async function refresh() {
    const world = await get(`${djPath(dj.id)}/world/${month}`);
    paintStories({ stories: world.stories, start: world.start, end: world.end });
    paintGossip(world.rumours);
    paintSkies(world.weather);
    paintFortunes(world.standings);
  }

  await refresh();
  watch(["journal"], refresh, signal);
  const months = monthLinks(month, (other) => place("world", { dj: dj.id, month: other }));
  return [
    panel(null, h("div.row.apart", months, djLinks("world", dj, { month })), stories),
    h("div.columns", panel("Rumours", gossip), h("div.stack", panel("Weather", skies), fortunes)),
    !isGuest() && loreSearch(dj),
  ];
}
