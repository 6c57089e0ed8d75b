// The flags of `skywave generate`, as a form.

import { h } from "../dom.js";
import { draft } from "../drafts.js";
import { engines, station } from "../station.js";
import {
  budgetField,
  check,
  exactInput,
  field,
  form,
  input,
  select,
  serverField,
  submit,
  wideField,
} from "../widgets.js";

const SPANS = [
  ["hours", "hours more"],
  ["days", "days more"],
  ["ahead", "days ahead of now"],
];
const FOLDED = ["start", "jobs", "segments_per_hour", "seed"];

const number = (name, attributes) => input(name, { type: "number", min: 1, ...attributes });

/** It starts as the last run had it: `model`, `server`, `voice` and `budget`. */
export function runForm(dj, { model, server, voice, budget }, start) {
  const kept = draft(`${dj.id}'s run`);
  async function onSubmit({ amount, span, ...flags }, pressed, { elements }) {
    const isEstimate = pressed?.value === "estimate";
    await start({ [span]: amount, ...flags, dry_run: isEstimate });
    // A start is for one run.
    if (!isEstimate && flags.start) kept.sent(elements.start, flags.start);
  }
  const defaultVoice = ["", `Usual (${station.defaults.voice})`];
  const element = form(
    onSubmit,
    h(
      "div.fields",
      field("How much", number("amount", { value: 2, required: true })),
      field("Counted in", select("span", SPANS)),
    ),
    h(
      "div.row.low",
      wideField("Writer", exactInput("model", { value: model, placeholder: station.defaults.model })),
      serverField(server),
    ),
    h(
      "p.small.faint",
      "The house writer needs nothing. Any litellm model works too, such as ollama_chat/qwen3:8b.",
    ),
    h(
      "div.fields",
      field("Voice", select("voice", [defaultVoice, ...engines()], voice ?? "")),
      budgetField(budget),
    ),
    check("scripts_only", "Scripts only, no sound"),
    h(
      "details",
      { open: FOLDED.some((name) => kept.read()[name]) },
      h("summary", "More settings"),
      h(
        "div.stack",
        field(`Start (${station.timezone})`, input("start", { type: "datetime-local" })),
        h(
          "div.fields",
          field("Calls at a time", number("jobs")),
          field("Segments an hour", number("segments_per_hour")),
          field("Seed", number("seed", { min: 0 })),
        ),
      ),
    ),
    h("div.row", submit("Start"), h("button.button", { value: "estimate" }, "Estimate first")),
  );
  return kept.keepIn(element);
}

/** What a resume takes from the form. The run keeps whatever was not changed there. */
export function resumeFlags(run, { model = "", api_base = "", voice = "", budget, jobs }) {
  const flags = { resume: true, budget, jobs };
  if (model !== (run.model ?? "")) flags.model = model || station.defaults.model;
  // The owner's trust in a server is for one model, so a new one names it again.
  if (api_base !== (run.server ?? "") || (flags.model && api_base)) flags.api_base = api_base;
  if (run.voicing.total && voice !== (run.voice ?? "")) flags.voice = voice || station.defaults.voice;
  return flags;
}
