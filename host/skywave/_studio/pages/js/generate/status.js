// How a DJ's run stands, and what can be done with it.

import { h } from "../dom.js";
import { place } from "../places.js";
import { jobReport, meter, perMinute, secondsLeft } from "../progress.js";
import { dateOf, duration, when } from "../time.js";
import { button, count, empty, readouts, tag } from "../widgets.js";

const IN_A_TERMINAL = "This run was started in a terminal. Ctrl-C there stops it.";
const NIGHTLY = "This is the nightly run. It is stopped under Every night.";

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

const link = (label, href) => h("a.button", { href, "data-key": label }, label);

/** What Resume and Voice it will take from the form. */
function terms(run, { model, budget }, isStopped) {
  const limit = budget ? `a budget of $${budget}` : "no budget";
  return h(
    "p.small.faint",
    isStopped
      ? `Resume goes on with the form's settings: written by ${model}, with ${limit}.`
      : `Without sound: ${count(run.unvoiced, "hour")}. Voice it takes the form's voice, with ${limit}.`,
  );
}

/** The buttons come first, where nothing that grows can push them from under the pointer. */
export function status(dj, { running, run, job, hasSound, settings, isNightly }, { resume, voice, stop }) {
  const isOurs = job?.state === "running";
  const stopButton = isOurs && button("Stop", stop);
  // Until a new run is recorded, the journal still describes the one before.
  const isStarting = isOurs && (!run || !running || job.job !== "generate" || (run.complete && !job.step));
  if (isStarting) return [h("div.row", stopButton), jobReport(job)];
  if (!run) return [jobReport(job) ?? empty(`${dj.name} has no broadcast yet.`)];

  const isElsewhere = running && !isOurs && !run.complete;
  const state = isOurs || isElsewhere ? "running" : run.complete ? "finished" : "stopped";
  const canVoice = state === "finished" && run.unvoiced > 0;
  return [
    h(
      "div.row",
      stopButton,
      state === "stopped" && button("Resume", resume, { class: "main" }),
      canVoice && button("Voice it", voice),
      link("Read it", place("schedule", { dj: dj.id, day: dateOf(run.start) })),
      hasSound && link("Listen to it", place("listen", { dj: dj.id, at: run.start })),
    ),
    (state === "stopped" || canVoice) && terms(run, settings, state === "stopped"),
    h("p", tag(state), ` ${when(run.start)} to ${when(run.end)}`, run.model && `, by ${run.model}`),
    figures(run),
    run.complete && job?.state === "failed" && h("h3", `Tried since, ${when(job.ended)}`),
    isElsewhere
      ? h("p.small.faint", isNightly ? NIGHTLY : IN_A_TERMINAL)
      : jobReport(job, { withMeter: false, foldNotes: state === "finished" }),
  ];
}
