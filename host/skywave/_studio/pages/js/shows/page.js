// Shows: start one, or open one that is live or past.

import { get } from "../api.js";
import { h, painter } from "../dom.js";
import { place } from "../places.js";
import { isGuest, watch } from "../station.js";
import { when } from "../time.js";
import { button, capital, empty, panel, tag } from "../widgets.js";
import { inPageWords } from "../wording.js";
import { canResume, resume } from "./banner.js";
import { casting } from "./casting.js";
import { stage } from "./stage.js";

function listing(show) {
  const facts = [
    show.airs_at ? `episode ${show.episode}, on air ${when(show.airs_at)}` : when(show.created),
    `round ${show.round} of ${show.rounds}`,
    capital(show.topic),
  ];
  const link = h("a", { href: place("shows", { show: show.id }), "data-key": show.id }, show.title);
  return h(
    "li.heading",
    { "data-key": `show ${show.id}` },
    h("div", h("b", link), " ", tag(show.status), h("p.small.faint", facts.filter(Boolean).join(" · "))),
    canResume(show) && button("Resume", () => resume(show)),
  );
}

export async function showsPage(query, signal) {
  if (query.show) return stage(query, signal);
  const list = h("div");
  const unfinishedFirst = (shows) => [...shows].sort((a, b) => b.unfinished - a.unfinished);
  const paint = painter(list, (shows) =>
    shows.length
      ? h("ul.ruled", unfinishedFirst(shows).map(listing))
      : empty("No show has been recorded yet."),
  );
  const refresh = async () => paint(await get("shows"));
  const [newShow] = await Promise.all([
    !isGuest() && casting().catch((error) => empty(inPageWords(error.message))),
    refresh(),
  ]);
  watch(["journal"], refresh, signal);
  return [newShow && panel("A new show", newShow), panel("Recordings", list)];
}
