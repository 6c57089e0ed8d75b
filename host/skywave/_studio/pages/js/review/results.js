// The scripts that a search found.

import { h } from "../dom.js";
import { openSegment } from "../schedule/segment.js";
import { when } from "../time.js";
import { button, count, empty, tag } from "../widgets.js";
import { inPageWords } from "../wording.js";

function marked(text, words) {
  if (!words) return text;
  const pattern = new RegExp(`(${words.replace(/[^\p{L}\p{N}\s]/gu, ".")})`, "iu");
  return text.split(pattern).map((part, at) => (at % 2 ? h("mark", part) : part));
}

export function results(dj, { rows, found, scripts, most, words, refusal }, { choose, more }) {
  if (refusal) return h("p.slip.warning", { role: "alert" }, inPageWords(refusal));
  if (!found) return empty(scripts ? "No script matches." : `${dj.name} has no scripts for those days.`);
  const row = ({ hour, slot, at, kind, text, writer, state, fallback, isChosen }) =>
    h(
      "li.script",
      { "data-key": `${hour} ${slot}`, class: state },
      h(
        "label",
        h("input", {
          type: "checkbox",
          checked: isChosen,
          "aria-label": `${when(at)}, ${kind}`,
          onchange: ({ target }) => choose([[hour, slot]], target.checked),
        }),
        h(
          "span.small.faint",
          tag(kind),
          ` ${[when(at), `by ${writer}`, fallback && "fallback", state !== "written" && state].filter(Boolean).join(" · ")}`,
        ),
      ),
      h("button.plain", { onclick: () => openSegment(dj.id, hour, slot) }, marked(text, words)),
    );
  return [
    h(
      "p.small.faint",
      { role: "status" },
      `Found ${found.toLocaleString()} of ${count(scripts, "script")}.`,
      found > most && ` The first ${most.toLocaleString()} can be selected at once.`,
    ),
    h("ul.ruled", rows.map(row)),
    rows.length < most && h("div.row", button("Show more", more)),
  ];
}
