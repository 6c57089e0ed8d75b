// A lane's job, with its Stop button.

import { call } from "../api.js";
import { h, painter } from "../dom.js";
import { jobReport } from "../progress.js";
import { topics, watch } from "../station.js";
import { button } from "../widgets.js";

export const jobOf = (lane) => topics[`job:${lane}`];
export const isBusy = (lane) => jobOf(lane)?.state === "running";

/** Runs `work` whenever a job of the lane has ended. */
export function afterJob(lane, work, signal) {
  const run = watch([], work, signal);
  watch([`job:${lane}`], () => isBusy(lane) || run(), signal);
}

/** `more` draws what else the job reports. With `dj`, another DJ's job is shown only while it runs. */
export function jobView(lane, signal, { dj = null, more = () => null } = {}) {
  const element = h("div.stack");
  const isOwn = (job) => !dj || job.dj === dj;
  const paint = painter(
    element,
    (job) =>
      job && [
        isBusy(lane) &&
          h(
            "div.row",
            button("Stop", () => call("DELETE", `making/jobs/${lane}`)),
          ),
        (isOwn(job) || isBusy(lane)) && jobReport(job),
        isOwn(job) && more(job),
      ],
  );
  watch([`job:${lane}`], () => paint(jobOf(lane)), signal)();
  return element;
}
