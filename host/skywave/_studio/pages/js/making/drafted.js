// One drafted item: read it, edit it or discard it.

import { call } from "../api.js";
import { confirm, notify, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { draft } from "../drafts.js";
import { button, capital, form, submit, tag } from "../widgets.js";
import { line, prose, valueOf } from "./sheet.js";

const SHORT = 40;
const pathOf = ({ id }) => `making/drafted/${id}`;

export const wordsOf = ({ parts, sources }) => [Object.values(parts), sources].flat(2).join(" ");

/** "acts.0.text" is "Act 1", and "acts.0.recap" is "Act 1 recap". */
const labelOf = (name) =>
  capital(name.replace(/s\.(\d+)(\.text$)?/, (_all, at) => ` ${Number(at) + 1}`).replace(/[._]/g, " "));

function control(name, parts) {
  const [label, value] = [labelOf(name), parts[name]];
  if (Array.isArray(value))
    return prose(value.length > 1 ? `${label}, one a line` : label, name, parts, {
      rows: 2 * value.length + 2,
    });
  if (typeof value === "number") return line(label, name, parts, { "data-type": "number", required: true });
  return (value.length > SHORT ? prose : line)(label, name, parts, { required: true });
}

function edit(item, refresh) {
  const kept = draft(pathOf(item));
  async function save(_filled, _pressed, { elements }) {
    const changed = Object.keys(kept.read()).map((name) => [name, valueOf(elements.namedItem(name))]);
    await call("PATCH", pathOf(item), Object.fromEntries(changed)).finally(refresh);
    kept.discard();
    dialog.close();
    notify("Saved.");
  }
  const controls = Object.keys(item.parts).map((name) => control(name, item.parts));
  const dialog = openDialog(
    "Drafted item",
    h(
      "div.stack",
      h(
        "div.heading",
        h("h2", capital(item.table)),
        button("Close", () => dialog.close()),
      ),
      kept.keepIn(form(save, controls, h("div.row", submit("Save")))),
    ),
  );
}

export function draftedRow(item, refresh) {
  async function discard() {
    if (!(await confirm("Discard this item? It will not be drafted again.", "Discard"))) return;
    await call("DELETE", pathOf(item)).finally(refresh);
  }
  const texts = (value) => [value].flat().map((text) => h("p", String(text)));
  const [first, ...rest] = Object.entries(item.parts);
  const part = ([name, value]) => [h("dt.caption", labelOf(name)), h("dd.stack.tight", texts(value))];
  return h(
    "li.part",
    { "data-key": item.id },
    h(
      "div.stack.tight",
      h("p.small.faint", tag(item.table), " ", [item.sources].flat().join(" · ")),
      rest.length ? h("b", texts(first[1])) : first && texts(first[1]),
      rest.length > 0 && h("dl.facts.small", rest.map(part)),
    ),
    h(
      "div.row",
      button("Edit", () => edit(item, refresh)),
      button("Discard", discard),
    ),
  );
}
