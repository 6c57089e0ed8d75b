// How long work is shown: a meter with its rate and time left, and a job's notes and outcome.

import { h } from "./dom.js";
import { duration } from "./time.js";
import { inPageWords } from "./wording.js";

export const secondsLeft = ({ done, total, rate }) => (rate && total > done ? (total - done) / rate : 0);

function describe(step) {
  const { done, total, rate, unit } = step;
  const amount = (number) =>
    unit === "bytes" ? (number / 1e6).toFixed(1) : Math.round(number).toLocaleString();
  const parts = total ? [`${amount(done)} of ${amount(total)} ${unit === "bytes" ? "MB" : unit}`] : [];
  if (secondsLeft(step)) {
    parts.push(unit === "bytes" ? `${Math.round(rate / 1000).toLocaleString()} kB/s` : perMinute(rate));
    parts.push(`${duration(secondsLeft(step))} left`);
  }
  return parts.join(" · ");
}

export const perMinute = (rate) =>
  `${(rate * 60).toLocaleString(undefined, { maximumSignificantDigits: 3 })}/min`;

export function meter(step) {
  const extent = step.total ? { max: step.total, value: step.done } : {};
  return h(
    "div.stack.tight",
    h("div.row.apart", h("span.caption", step.label), h("span.small", describe(step))),
    h("progress", { "aria-label": step.label, ...extent }),
  );
}

function notes({ notes: all }, isFolded) {
  const note = ({ text, warning }) => h("li", { class: warning && "warning" }, inPageWords(text));
  const list = h("ul.small.faint", all.map(note));
  return isFolded && all.length > 0 ? h("details", h("summary", "Notes from along the way"), list) : list;
}

/** It grows as the job goes on, so a button that must be hit belongs above it. */
export function jobReport(job, { withMeter = true, foldNotes = false } = {}) {
  if (!job) return null;
  const wentWell = job.state === "done" && !job.notes.some((note) => note.warning);
  const result = inPageWords(job.result);
  return [
    job.state === "running" && withMeter && meter(job.step ?? { label: "Working" }),
    job.state === "done" && h("pre.slip", { role: "status" }, result),
    job.state === "failed" && h("p.slip.warning", { role: "alert", "data-kind": "failed" }, result),
    job.state === "stopped" && h("p.slip", { role: "status" }, "Stopped. All finished work is saved."),
    notes(job, foldNotes || wentWell),
  ];
}
