// A new show: a preset, and a model or a person for each seat.

import { get, postOnce } from "../api.js";
import { fill, h } from "../dom.js";
import { draft } from "../drafts.js";
import { chooseDj, place } from "../places.js";
import { station } from "../station.js";
import {
  budgetField,
  check,
  empty,
  exactInput,
  field,
  form,
  input,
  select,
  serverField,
  submit,
  wideField,
} from "../widgets.js";
import { lastUsed, remember } from "./models.js";
import { seatCard } from "./seats.js";

function seatRow(seat, n) {
  const model = exactInput(`model ${n}`, {
    "aria-label": `Model for ${seat.name}`,
    placeholder: seat.model ?? "The show's model",
  });
  return h(
    "div.casting",
    seatCard(seat, n),
    model,
    check(`human ${n}`, "I'll play", { "aria-label": `I'll play ${seat.name}` }),
  );
}

function settings() {
  const djs = station.djs.map(({ id, name }) => [id, name]);
  const number = (name, attributes) => input(name, { type: "number", min: 1, ...attributes });
  return h(
    "details",
    h("summary", "More settings"),
    h(
      "div.fields",
      field("In the world of", select("dj", djs, chooseDj().id)),
      field("Seconds to wait for you", number("wait_seconds", { value: 300 })),
      field("Seed", number("seed", { min: 0 })),
    ),
  );
}

export async function casting() {
  const presets = await get("presets");
  if (!presets.length) return empty("This station has no presets. Each is a file in its shows folder.");
  const seats = h("div.stack");
  const rounds = input("rounds", { type: "number", min: 1 });
  const kept = draft("a new show");
  let chosen;

  function choose(preset) {
    chosen = preset;
    rounds.placeholder = preset.rounds;
    fill(seats, preset.seats.map(seatRow));
  }

  async function start(values) {
    const { topic, dj, seed, api_base, wait_seconds, budget, model = "" } = values;
    const models = chosen.seats.map((seat, n) => values[`model ${n}`] ?? (seat.model ? "" : model));
    const humans = chosen.seats.filter((_seat, n) => values[`human ${n}`]).map((seat) => seat.id);
    const wanted = {
      preset: chosen.id,
      rounds: values.rounds,
      topic,
      dj,
      seed,
      api_base,
      wait_seconds,
      budget,
      models,
      humans,
    };
    const { id } = await postOnce("shows", wanted);
    remember(model, api_base);
    kept.discard();
    location.hash = place("shows", { show: id });
  }

  const card = (preset, n) =>
    h(
      "label.preset",
      h("input.unseen", { type: "radio", name: "preset", checked: n === 0, onchange: () => choose(preset) }),
      h("b", preset.title),
      h("p.small.faint", preset.about),
    );
  const usual = station.defaults.model;
  const needsModel = usual.toLowerCase() === "house";
  const model = exactInput("model", {
    value: lastUsed().model,
    placeholder: needsModel ? "Such as ollama_chat/qwen3:8b" : usual,
  });
  const element = form(
    start,
    h("div.presets", { role: "radiogroup", "aria-label": "Preset" }, presets.map(card)),
    h("div.row.low", wideField("The show's model", model), serverField(lastUsed().server)),
    needsModel && h("p.small.faint", "A show needs a language model: the house writer cannot converse."),
    h(
      "div.row.low",
      wideField("Topic", input("topic", { placeholder: "One of the preset's" })),
      field("Rounds", rounds),
      budgetField(),
    ),
    seats,
    settings(),
    h("div.row", submit("Start the show")),
  );
  kept.keepIn(element); // Before the seats, which differ from preset to preset.
  choose(presets[0]);
  return element;
}
