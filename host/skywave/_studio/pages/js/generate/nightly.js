// Stocking and syncing every night, as `skywave month` does.

import { call, post } from "../api.js";
import { notify } from "../dialogs.js";
import { h, painter } from "../dom.js";
import { jobReport } from "../progress.js";
import { station, topics, watch } from "../station.js";
import { when } from "../time.js";
import { button, check, empty, exactInput, field, form, input, panel, submit } from "../widgets.js";

async function save(values, pressed) {
  await call("PUT", "nightly", values);
  if (pressed?.value === "now") await post("nightly/run");
  else notify(values.enabled ? "Saved. Leave the studio running." : "Saved. Nothing runs by itself.");
}

const number = (name, value, attributes) => input(name, { type: "number", step: "any", value, ...attributes });

const planForm = (plan) =>
  form(
    save,
    check("enabled", "Stock ahead and sync, while the studio is open", { checked: plan.enabled }),
    h(
      "div.fields",
      field(`At (${station.timezone})`, input("at", { type: "time", value: plan.at, required: true })),
      field("Days ahead", number("ahead", plan.ahead, { required: true })),
      field("Limit per DJ (US$)", number("budget", plan.budget, { placeholder: "No limit" })),
    ),
    field("Sync to", exactInput("target", { value: plan.target, placeholder: "The radio last used" })),
    h("div.row", submit("Save"), h("button.button", { value: "now" }, "Save and run now")),
  );

function outlook({ next, waiting, running }) {
  if (running) return "Running now.";
  if (waiting) return `Due since ${when(next)}, and waiting for the run or sync that is going on.`;
  return next ? `Next: ${when(next)}.` : "Off.";
}

const report = ({ job, last, ...state }) => [
  h(
    "div.row.apart",
    h("p", outlook(state)),
    state.running && button("Stop for tonight", () => call("DELETE", "nightly/run")),
  ),
  state.running
    ? jobReport(job)
    : last
      ? [h("h3", `Last time, ${when(last.began)}`), jobReport(last)]
      : empty("It has not run yet."),
];

export function nightlyPanel(signal) {
  const [plan, state] = [h("div"), h("div.stack")];
  const [paintPlan, paintState] = [painter(plan, planForm), painter(state, report)];
  function update() {
    if (!topics.nightly) return;
    paintPlan(topics.nightly.plan);
    paintState({ ...topics.nightly, job: topics["job:nightly"] });
  }
  update();
  watch(["nightly", "job:nightly"], update, signal);
  return panel("Every night", h("div.columns", plan, state));
}
