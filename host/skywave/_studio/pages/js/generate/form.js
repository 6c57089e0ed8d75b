// The flags of `skywave generate`, as a form.

import { h } from "../dom.js";
import { station } from "../station.js";
import { check, exactInput, field, form, input, select, submit } from "../widgets.js";

const SPANS = [
  ["hours", "hours more"],
  ["days", "days more"],
  ["ahead", "days ahead of now"],
];

const number = (name, attributes) => input(name, { type: "number", min: 1, ...attributes });

export function runForm(start) {
  function onSubmit({ amount, span, ...flags }, pressed) {
    return start({ [span]: amount, ...flags, dry_run: pressed?.value === "estimate" });
  }
  const defaultVoice = ["", `Usual (${station.defaults.voice})`];
  const engines = station.engines.map(({ name, label }) => [name, label]);
  return form(
    onSubmit,
    h(
      "div.fields",
      field("How much", number("amount", { value: 2, required: true })),
      field("Counted in", select("span", SPANS)),
    ),
    h(
      "div.fields",
      field("Writer", exactInput("model", { placeholder: station.defaults.model })),
      field("Voice", select("voice", [defaultVoice, ...engines])),
    ),
    h(
      "p.small.faint",
      "The house writer needs nothing. Any litellm model works too, such as ollama_chat/qwen3:8b.",
    ),
    check("scripts_only", "Scripts only, no sound"),
    h(
      "details",
      h("summary", "More settings"),
      h(
        "div.stack",
        field(`Start (${station.timezone})`, input("start", { type: "datetime-local" })),
        field("Model server", exactInput("api_base", { type: "url", placeholder: "http://localhost:11434" })),
        h(
          "div.fields",
          field("Budget (US$)", number("budget", { min: 0.01, step: 0.01 })),
          field("Calls at a time", number("jobs")),
        ),
        h(
          "div.fields",
          field("Segments an hour", number("segments_per_hour")),
          field("Seed", number("seed", { min: 0 })),
        ),
      ),
    ),
    h("div.row", submit("Start"), h("button.button", { value: "estimate" }, "Estimate first")),
  );
}
