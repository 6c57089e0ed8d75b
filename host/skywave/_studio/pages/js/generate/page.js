// Generate: start a run, and watch, stop or resume it, wherever it was started.

import { call, djPath, post } from "../api.js";
import { h, painter } from "../dom.js";
import { chooseDj, djLinks } from "../places.js";
import { findDj, station, topics, watch } from "../station.js";
import { when } from "../time.js";
import { panel, valuesOf } from "../widgets.js";
import { resumeFlags, runForm } from "./form.js";
import { nightlyPanel } from "./nightly.js";
import { status } from "./status.js";

const standing = (run) => run && [run.start, run.end, run.model, run.writing.done, run.voicing.done].join();

/** A report stands until the run moves on without its job. Beside a finished run, a failure is told once. */
function stillStands(job, run, alreadyTold) {
  if (!job || job.state === "running" || !run) return true;
  if (!job.left) return !run.complete;
  if (run.complete && job.state === "failed" && String(job.ended) === alreadyTold) return false;
  return standing(job.left) === standing(run);
}

export async function generatePage(query, signal) {
  const dj = chooseDj(query.dj);
  const path = `${djPath(dj.id)}/run`;
  const told = `told of ${dj.id}'s run`;
  const alreadyTold = sessionStorage.getItem(told);
  const [order, report] = [h("div.stack", { oninput: update }), h("div.stack")];
  const state = () => ({ ...topics[`run:${dj.id}`], job: topics[`job:run:${dj.id}`] });
  const values = () => valuesOf(order.querySelector("form"));

  async function start(flags) {
    const { running, run, job } = state();
    // A run that has just finished is still reported as running for a moment.
    const isElsewhere = running && !run?.complete && job?.state !== "running";
    if (isElsewhere) throw new Error("Another run is going on. Wait for it.");
    await post(path, flags);
    report.scrollIntoView({ block: "nearest" });
  }

  /** A budget that the browser cannot read would count as none. */
  const isValid = () =>
    [...order.querySelectorAll("input:not([name=amount])")].every((each) => each.reportValidity());
  const actions = {
    resume: () => isValid() && start(resumeFlags(state().run, values())),
    voice: () => isValid() && post(`${path}/voice`, { voice: values().voice, budget: values().budget }),
    stop: () => call("DELETE", path),
  };
  const paintOrder = painter(order, ({ end, ...last }) => [
    h("p.faint", end ? `${dj.name} is written until ${when(end)}.` : `${dj.name} starts from this hour.`),
    runForm(dj, last, start),
  ]);
  const paintReport = painter(report, (data) => status(dj, data, actions));

  function update() {
    const { running, run, job } = state();
    const { end, voiced } = findDj(dj.id);
    const last = { model: run?.model, server: run?.server, voice: run?.voice };
    paintOrder({ end, ...last, budget: run?.budget ?? job?.budget });
    const { model = station.defaults.model, budget } = values();
    paintReport({
      running,
      run,
      job: stillStands(job, run, alreadyTold) ? job : null,
      hasSound: run && voiced.some(([from, to]) => from <= run.start && run.start < to),
      settings: { model, budget },
      isNightly: topics.nightly?.running,
    });
    if (job?.ended) sessionStorage.setItem(told, job.ended);
  }

  update();
  watch(["station", `run:${dj.id}`, `job:run:${dj.id}`], update, signal);
  return [
    h("div.columns", panel("Make more radio", djLinks("generate", dj), order), panel("The run", report)),
    nightlyPanel(signal),
  ];
}
