// Generate: start a run, and watch, stop or resume it, wherever it was started.

import { call, djPath, post } from "../api.js";
import { h, painter } from "../dom.js";
import { chooseDj, djLinks, place } from "../places.js";
import { jobReport, meter, perMinute, secondsLeft } from "../progress.js";
import { findDj, station, topics, watch } from "../station.js";
import { dateOf, duration, when } from "../time.js";
import { button, empty, panel, readouts, tag } from "../widgets.js";
import { runForm } from "./form.js";

function figures({ writing, voicing, cost, tokens }) {
  const left = Math.max(secondsLeft(writing), secondsLeft(voicing));
  const isWriting = writing.done < writing.total;
  const rate = isWriting ? writing.rate : voicing.rate;
  return [
    meter({ label: "Writing", unit: "segments", ...writing }),
    voicing.total > 0 && meter({ label: "Voicing", unit: "hours", ...voicing }),
    readouts([
      ["Rate", rate ? perMinute(rate) : "–"],
      ["Time left", left ? duration(left) : "–"],
      ["Tokens", tokens.toLocaleString()],
      ["Cost", cost === null ? "no price" : `$${cost.toFixed(cost < 1 && cost > 0 ? 4 : 2)}`],
    ]),
  ];
}

function status(dj, { running, run, job }, { start, stop }) {
  const isOurs = job?.state === "running";
  const isElsewhere = running && !isOurs && run && !run.complete;
  // Until a new run is recorded, the journal still describes the one before.
  const isStarting = isOurs && (!run || !running || job.job === "estimate" || (run.complete && !job.step));
  if (isStarting) return [jobReport(job), h("div.row", button("Stop", stop))];
  if (!run) return [jobReport(job) ?? empty(`${dj.name} has no broadcast yet.`)];

  const state = isOurs || isElsewhere ? "running" : run.complete ? "finished" : "stopped";
  return [
    h("p", tag(state), ` ${when(run.start)} to ${when(run.end)}`, run.model && `, by ${run.model}`),
    figures(run),
    isElsewhere
      ? h("p.small.faint", "This run was started in a terminal. Ctrl-C there stops it.")
      : jobReport(job, { withMeter: false }),
    h(
      "div.row",
      isOurs && button("Stop", stop),
      state === "stopped" && button("Resume", () => start({ resume: true }), { class: "main" }),
      state === "finished" &&
        !run.voicing.total &&
        button("Voice it", () => start({ resume: true, voice: station.defaults.voice })),
      run.voicing.done > 0 &&
        h(
          "a.button",
          { href: place("listen", { dj: dj.id, at: run.start }), "data-key": "listen" },
          "Listen to it",
        ),
      h(
        "a.button",
        { href: place("schedule", { dj: dj.id, day: dateOf(run.start) }), "data-key": "read" },
        "Read it",
      ),
    ),
  ];
}

export async function generatePage(query, signal) {
  const dj = chooseDj(query.dj);
  const path = `${djPath(dj.id)}/run`;
  const [stock, report] = [h("p.faint"), h("div.stack")];
  const form = runForm((flags) => post(path, flags).then(() => report.scrollIntoView({ block: "nearest" })));
  // A budget is for one sitting, so a resume takes the form's.
  const start = (flags) => post(path, { ...flags, budget: form.elements.budget.value || null });
  const paint = painter(report, (state) => status(dj, state, { start, stop: () => call("DELETE", path) }));

  function update() {
    const { end } = findDj(dj.id);
    stock.textContent = end
      ? `${dj.name} is written until ${when(end)}.`
      : `${dj.name} starts from this hour.`;
    paint({ ...topics[`run:${dj.id}`], job: topics[`job:run:${dj.id}`] });
  }

  update();
  watch(["station", `run:${dj.id}`, `job:run:${dj.id}`], update, signal);
  return h(
    "div.columns",
    panel("Make more radio", djLinks("generate", dj), stock, form),
    panel("The run", report),
  );
}
