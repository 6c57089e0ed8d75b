// Station: the steps from an empty folder to the first hour on air.

import { get } from "../api.js";
import { h, painter } from "../dom.js";
import { place } from "../places.js";
import { station, watch } from "../station.js";
import { capital, count, empty, panel } from "../widgets.js";
import { inPageWords } from "../wording.js";
import { castStep } from "./cast.js";
import { djsStep } from "./djs.js";
import { draftingStep } from "./drafting.js";
import { afterJob } from "./job.js";
import { launchStep } from "./launch.js";
import { basicsStep, writerStep } from "./settings.js";
import { loreStep, musicStep } from "./stock.js";

// A step is called as a page is. `says` tells how it stands.
const STEPS = {
  basics: { label: "Basics", draw: basicsStep, says: ({ genre }) => capital(genre) },
  lore: { label: "Lore", draw: loreStep, says: ({ pages }) => (pages ? count(pages, "page") : "None yet") },
  music: {
    label: "Music",
    draw: musicStep,
    says: ({ songs }) => (songs ? count(songs, "song") : "Built-in tunes"),
  },
  djs: { label: "DJs", draw: djsStep, says: () => station.djs.map((dj) => dj.name).join(", ") },
  cast: { label: "Cast", draw: castStep, says: ({ pages }) => (pages ? "From the lore" : "The genre's own") },
  writer: { label: "Writer", draw: writerStep, says: () => station.defaults.model },
  drafts: {
    label: "Drafts",
    draw: draftingStep,
    says: ({ has_drafts }) => (has_drafts ? "To read over" : "None yet"),
  },
  air: { label: "On air", draw: launchStep, says: () => (hasBroadcast() ? "Under way" : "Not yet") },
};

export const hasBroadcast = () => station.djs.some((dj) => dj.end);

export async function stationPage(query, signal) {
  const names = Object.keys(STEPS);
  const step = names.includes(query.step) ? query.step : names[0];
  const next = names[names.indexOf(step) + 1];
  const list = h("ol.steps");
  const link = (name, says) =>
    h(
      "a",
      {
        href: place("station", { step: name }),
        "data-key": `step ${name}`,
        "aria-current": name === step && "step",
      },
      h("b", STEPS[name].label),
      h("span.small.faint", says),
    );
  const paint = painter(list, (sayings) => names.map((name, at) => h("li", link(name, sayings[at]))));
  const refresh = () =>
    get("making/progress").then((progress) => paint(names.map((name) => STEPS[name].says(progress))));

  const trouble = (error) => panel(STEPS[step].label, empty(inPageWords(error.message)));
  const [content] = await Promise.all([STEPS[step].draw(query, signal).catch(trouble), refresh()]);
  watch(["station"], refresh, signal);
  for (const lane of ["lore", "music", "draft"]) afterJob(lane, refresh, signal);
  const onward = { href: place("station", { step: next }), onclick: () => scrollTo(0, 0) };
  return h(
    "div.making",
    h("nav.panel", { "aria-label": "Steps" }, list),
    h("div.stack", content, next && h("div.row.onward", h("a.button", onward, `Next: ${STEPS[next].label}`))),
  );
}
