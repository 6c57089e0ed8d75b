// The step that makes, imports and edits DJs.

import { call, djPath, get, post } from "../api.js";
import { confirm, notify } from "../dialogs.js";
import { h, painter } from "../dom.js";
import { draft } from "../drafts.js";
import { chooseDj, djLinks, place } from "../places.js";
import { loadStation, station, watch } from "../station.js";
import { button, check, exactInput, field, form, input, panel } from "../widgets.js";
import { inPageWords } from "../wording.js";
import { auditionPanel } from "./audition.js";
import { menu } from "./settings.js";
import { line, openSheet, prose } from "./sheet.js";
import { uploader } from "./upload.js";

const COLOURS = [
  ["clean", "Clean"],
  ["am", "An old transmitter"],
];

/** What was said of each card that was imported in this window. */
const cardNotes = {};

async function turnTo(dj) {
  await loadStation();
  location.hash = place("station", { step: "djs", dj });
}

const fields = (values) => [
  h(
    "div.fields",
    line("Name", "name", values, { required: true, maxlength: 60 }),
    line("Year", "year", values, { "data-type": "number", placeholder: "Knows all dates" }),
    line("Region", "region", values, { "data-type": "optional", maxlength: 60, placeholder: "Everywhere" }),
  ),
  h(
    "p.small.faint",
    "The DJ knows no lore from after that year, and tells that of other regions as hearsay.",
  ),
  prose("Character", "character", values, { rows: 6, maxlength: 4000 }),
  line("Tone", "tone", values, { maxlength: 300 }),
  prose("Catchphrases, one a line", "catchphrases", values),
  h(
    "details",
    h("summary", "Life and manner"),
    h(
      "div.stack",
      prose("Life so far", "life", values, { maxlength: 4000 }),
      h(
        "div.fields.roomy",
        prose("Do, one a line", "do", values),
        prose("Don't, one a line", "dont", values),
      ),
      prose("Asides, one a line", "asides", values, { rows: 6 }),
    ),
  ),
  h(
    "details",
    h("summary", "Knowledge"),
    h(
      "div.stack",
      prose("Forbidden subjects, one a line", "knowledge.forbidden", values),
      check("knowledge.secrets", "Knows the lore that is marked secret", {
        checked: values["knowledge.secrets"],
      }),
    ),
  ),
  h(
    "details",
    h("summary", "Voice"),
    h(
      "div.fields.roomy",
      station.engines.map(({ name }) =>
        field(
          `${name} voice`,
          exactInput(`voice.${name}`, { value: values[`voice.${name}`], required: true }),
        ),
      ),
      line("Pace", "voice.pace", values, { "data-type": "number", inputmode: "decimal" }),
      menu("Sound", "voice.colour", values, COLOURS),
    ),
  ),
];

function newDjPanel(limits, signal) {
  const kept = draft("a new DJ");
  async function make(wanted) {
    const { id } = await post("making/djs", wanted);
    kept.discard();
    await turnTo(id);
  }
  async function then([made]) {
    if (!made) return;
    cardNotes[made.id] = made.notes;
    if (!signal.aborted) await turnTo(made.id);
  }
  const address = () => (name) => `making/uploads/card/import?${new URLSearchParams({ name })}`;
  const byHand = form(
    make,
    h(
      "div.fields",
      field("New DJ's name", input("name", { maxlength: 60 })),
      field("Or a lore page", input("article", { maxlength: 300, placeholder: "Its title" })),
    ),
    h("div.row", h("button.button", "Make a DJ")),
  );
  const card = uploader(
    "card",
    limits.card,
    { pickers: { "Import a character card": {} }, address, then },
    signal,
  );
  return panel("Add a DJ", h("div.columns", card, kept.keepIn(byHand)));
}

export async function djsStep(query, signal) {
  const { id } = chooseDj(query.dj);
  const path = `making/${djPath(id)}`;
  const [sheet, limits] = await Promise.all([openSheet(path, fields, signal), get("making/limits")]);
  async function remove(name) {
    if (!(await confirm(`Take ${name} off the station?`, "Remove"))) return;
    const { kept } = await call("DELETE", path);
    notify(`Removed. The file is kept as ${kept}.`);
    await turnTo(station.djs.find((dj) => dj.id !== id).id);
  }
  const top = h("div.stack");
  const paint = painter(top, (djs) => {
    const dj = djs.find((each) => each.id === id);
    return (
      dj && [
        djLinks("station", dj, { step: "djs" }),
        h(
          "div.row.apart",
          h("h2", dj.name),
          h(
            "div.row",
            dj !== djs[0] &&
              button("Make this the first channel", () => post(`${path}/first`).then(loadStation)),
            djs.length > 1 && !dj.end && button("Remove", () => remove(dj.name)),
          ),
        ),
        cardNotes[id]?.length > 0 &&
          h(
            "ul.slip.small",
            cardNotes[id].map((note) => h("li", inPageWords(note))),
          ),
      ]
    );
  });
  watch(["station"], () => paint(station.djs), signal)();
  return [newDjPanel(limits, signal), panel(null, top, sheet.element), auditionPanel(id, sheet, signal)];
}
