// A change that failed after its request was answered, such as the voicing of a message.

import { get, hourPath, post } from "../api.js";
import { h, painter } from "../dom.js";
import { jobReport } from "../progress.js";
import { topics, watch } from "../station.js";
import { when } from "../time.js";
import { button } from "../widgets.js";

export async function voicingTrouble(dj, signal) {
  const element = h("div.stack.tight");
  const paint = painter(
    element,
    (job) =>
      job && [
        h(
          "div.heading",
          h("b.warning", `The hour at ${when(job.hour)} could not be voiced.`),
          button("Try again", () => post(`${hourPath(dj, job.hour)}/voice`)),
        ),
        jobReport(job, { foldNotes: true }),
      ],
  );

  async function refresh() {
    const job = topics["job:edits"];
    const hasFailed = job?.state === "failed" && job.dj === dj && job.hour;
    // A sync or a run may have voiced the hour since, or a redo taken it away.
    const hour = hasFailed && (await get(hourPath(dj, job.hour)).catch(() => null));
    paint(hour && !hour.current && (job.job === "voice" || hour.take) ? job : null);
  }

  await refresh();
  watch(["journal", "job:edits"], refresh, signal);
  return element;
}
