// The two steps that edit station.toml: the basics, and the writer.

import { get } from "../api.js";
import { notify } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { engines } from "../station.js";
import { button, capital, exactInput, field, panel, select, showError } from "../widgets.js";
import { line, openSheet, prose } from "./sheet.js";

const PATH = "making/settings";
const HOUSE = { model: "house", why: "free; built in, and repeats itself most", api_base: null };
const LATITUDES = [
  ["free", "Free: the model is the DJ"],
  ["close", "Close: it only rewords the notes"],
];

export const menu = (label, name, values, options) => field(label, select(name, options, values[name]));
const named = (names) => names.map((name) => [name, capital(name)]);

export async function basicsStep(_query, signal) {
  const { timezones, genres, talk } = await get("making/choices");
  const draw = (values) => [
    h(
      "div.fields.roomy",
      line("Name", "name", values, { required: true, maxlength: 60 }),
      line("Time zone", "timezone", values, { required: true, list: "zones", spellcheck: "false" }),
      menu("Genre", "genre", values, named(genres)),
    ),
    h(
      "p.small.faint",
      "The genre gives the news, rumours, plots and weather to start with. Plain suits any world.",
    ),
    prose("The world, in a few sentences", "world", values, { rows: 4, maxlength: 1500 }),
    h(
      "div.fields.roomy",
      line("Tone", "tone", values, { maxlength: 500, placeholder: "The genre's" }),
      line("Stakes", "stakes", values, { maxlength: 500, placeholder: "The genre's" }),
    ),
    h(
      "div.fields.roomy",
      menu("Talk between songs", "talk", values, named(talk)),
      menu("Speech engine", "voice", values, engines()),
    ),
  ];
  return panel(
    "The basics",
    h("p.faint", "Take the steps in any order. Scripts that are already written stay as they are."),
    (await openSheet(PATH, draw, signal)).element,
    h(
      "datalist",
      { id: "zones" },
      timezones.map((value) => h("option", { value })),
    ),
  );
}

export async function writerStep(_query, signal) {
  const exact = (label, name, values, attributes) =>
    field(label, exactInput(name, { value: values[name], ...attributes }));
  const draw = (values) => [
    h(
      "div.fields.roomy",
      exact("Writer", "writer.model", values, { required: true }),
      exact("Model server", "writer.api_base", values, {
        type: "url",
        "data-type": "optional",
        placeholder: "The model's usual one",
      }),
    ),
    menu("Latitude", "writer.latitude", values, LATITUDES),
    h(
      "p.small.faint",
      "Any litellm name works, such as ollama_chat/qwen3:8b. Close latitude suits a model under 4B parameters. ",
      "An API key is read from the environment that the studio was started in, and is not sent to a server saved here.",
    ),
  ];
  const sheet = await openSheet(PATH, draw, signal);

  async function choose({ model, api_base, is_small }) {
    const latitude = model !== HOUSE.model && { "writer.latitude": is_small ? "close" : "free" };
    await sheet.change({ "writer.model": model, "writer.api_base": api_base, ...latitude });
    notify(`Saved. The writer is ${model}.`);
  }
  const offer = (each) =>
    h(
      "li.heading",
      h("div", h("b", each.model), h("p.small.faint", capital(each.why))),
      button("Choose", () => choose(each), { "aria-label": `Choose ${each.model}` }),
    );
  const offers = h("ul.ruled", offer(HOUSE));
  const none = h("li.small.faint", "No running Ollama and no API key were found.");
  get("making/writers").then(
    (found) => fill(offers, [HOUSE, ...found].map(offer), !found.length && none),
    showError,
  );
  return [panel("Who writes the scripts", sheet.element), panel("At hand on this computer", offers)];
}
