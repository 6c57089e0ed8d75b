// What a show builds up beside its turns: scores, a dictionary, and people, places and things.

import { h } from "../dom.js";
import { panel } from "../widgets.js";

export const TALLIED = ["score", "word", "bible"];

function scores(events, seats) {
  const rivals = seats.filter((seat) => seat.role === "speaker");
  // Scores that came late replace the word that there were none.
  const rounds = new Map(events.map((event) => [event.round, event]));
  const points = (event, seat) => event.data.points?.[seat.id];
  const total = (seat) => events.reduce((sum, event) => sum + (points(event, seat) ?? 0), 0);
  const row = (event) =>
    h(
      "tr",
      h("th", { scope: "row" }, event.round),
      rivals.map((seat) => h("td", points(event, seat) ?? "–")),
    );
  return h(
    "table.scores",
    h(
      "thead",
      h(
        "tr",
        h("th.caption", "Round"),
        rivals.map((seat) => h("th", seat.name)),
      ),
    ),
    h("tbody", [...rounds.values()].sort((a, b) => a.round - b.round).map(row)),
    h(
      "tfoot",
      h(
        "tr",
        h("th.caption", "Total"),
        rivals.map((seat) => h("td", total(seat))),
      ),
    ),
  );
}

/** The latest entry for each term, in order. */
function glossary(events, term, meaning) {
  const entries = new Map(events.map(({ data }) => [data[term], data[meaning]]));
  return h(
    "dl.dictionary",
    [...entries.keys()].sort().map((key) => [h("dt", key), h("dd", entries.get(key))]),
  );
}

export function tallies(events, seats) {
  const [scored, words, bible] = TALLIED.map((kind) => events.filter((event) => event.kind === kind));
  return [
    scored.length > 0 && panel("Scores", scores(scored, seats)),
    words.length > 0 && panel("Dictionary", glossary(words, "word", "meaning")),
    bible.length > 0 &&
      h(
        "section.panel",
        h("details", h("summary", "People, places and things"), glossary(bible, "name", "note")),
      ),
  ];
}
