// How a segment came to be: its brief, its lore, and the attempts that were turned down.

import { h } from "../dom.js";

const section = (title, ...children) => h("section.stack.tight", h("h3", title), children);

export function passage({ title, text, year_in_words, region, hearsay }) {
  const details = [year_in_words, region, hearsay && "hearsay"].filter(Boolean).join(" · ");
  return h(
    "div.slip",
    { "data-kind": "lore" },
    h("b", title),
    " ",
    h("span.small.faint", details),
    h("p.small", text),
  );
}

function rejection({ text, reasons }) {
  const why = reasons.map((reason) => h("li", reason));
  return h(
    "div.slip.small.stack.tight",
    { "data-kind": "failed" },
    h("p", text || "(No words.)"),
    h("ul.warning", why),
  );
}

export function workings({ brief, rejections, original, earlier_words: earlier }) {
  if (!brief) return null;
  const notes = [
    ["Story so far", brief.recap.join(" ")],
    ["Facts", brief.facts.join(" ")],
    ["Must mention", brief.key_facts.map((phrases) => phrases[0]).join(", ")],
    ["Song", brief.song && `${brief.song.title}, by ${brief.song.artist}`],
    ["Setting", brief.setting],
  ].filter(([, text]) => text);
  return [
    original && section("As first written", h("p.slip.small", original)),
    earlier.length > 0 &&
      section(
        "Your earlier words",
        earlier.map((text) => h("p.slip.small", text)),
      ),
    section(
      "Brief",
      h(
        "div.slip.stack.tight",
        h("p", brief.task),
        notes.map(([label, text]) => h("p.small", h("b", `${label}: `), text)),
      ),
    ),
    brief.lore.length > 0 && section("Lore", brief.lore.map(passage)),
    rejections.length > 0 && section("Rejected attempts", rejections.map(rejection)),
  ];
}
