// One segment, opened: hear it, see its workings, and edit, rewrite or drop it.

import { call, get, hourPath, post, segmentPath } from "../api.js";
import { confirm, notify, openDialog } from "../dialogs.js";
import { h, painter } from "../dom.js";
import { player } from "../listen/player.js";
import { jobReport } from "../progress.js";
import { isGuest, topics, watch } from "../station.js";
import { when } from "../time.js";
import { button, capital, count, field, form, submit, tag } from "../widgets.js";
import { workings } from "./workings.js";

function heading({ kind, at, subject, state, writer, attempts }) {
  const facts = [
    when(at),
    writer && `by ${writer}`,
    attempts > 1 && count(attempts, "attempt"),
    state !== "written" && state,
  ];
  return [
    h("h2", capital(subject || kind)),
    h("p.small.faint", tag(kind), " ", facts.filter(Boolean).join(" · ")),
  ];
}

function sound(dj, hour, slot, { take, isReady, canVoice, job }) {
  if (job?.state === "running") return jobReport(job);
  const src = `api/${hourPath(dj, hour)}/sound.wav?slot=${slot}&take=${take}`;
  return [
    job?.state === "failed" && jobReport(job),
    isReady && h("audio", { src, controls: true, "aria-label": "This segment", onplay: () => player.stop() }),
    !isReady &&
      canVoice &&
      h(
        "div.row",
        h("span.faint", "These words have no sound yet."),
        !isGuest() && button("Voice this hour", () => post(`${hourPath(dj, hour)}/voice`)),
      ),
  ];
}

function editor(path, { text, state, kind }, { refresh, close }) {
  if (state === "planned") return h("p.faint", "This segment is not written yet.");
  if (isGuest()) return h("p", text);
  const restore = button("Restore", () => post(`${path}/restore`).then(refresh));
  if (state === "dropped")
    return h("div.row", h("span.faint", "Dropped: music plays in its place."), restore);

  async function save(words) {
    await call("PUT", path, words);
    notify("Saved. The next sync sends the change.");
    await refresh();
  }
  async function drop() {
    // A message is deleted, not set aside, so only that needs asking.
    if (kind === "message" && !(await confirm("Remove this message?", "Remove"))) return;
    await call("DELETE", path);
    await (kind === "message" ? close() : refresh());
  }
  const rewrite = !["message", "show"].includes(kind) && button("Rewrite", () => post(`${path}/rewrite`));
  return form(
    save,
    field("Script", h("textarea", { name: "text", "data-key": "text", rows: 6, required: true }, text)),
    h("div.row", submit("Save"), rewrite, button("Drop", drop), state === "edited" && restore),
  );
}

export async function openSegment(dj, hour, slot) {
  const path = segmentPath(dj, hour, slot);
  const [top, clip, words, rest] = [h("div.stack.tight"), h("div.stack"), h("div"), h("div.stack")];
  const close = () => dialog.close();
  const paintTop = painter(top, heading);
  const paintSound = painter(clip, (state) => sound(dj, hour, slot, state));
  const paintWords = painter(words, (state) => editor(path, state, { refresh, close }));
  const paintRest = painter(rest, workings);

  async function refresh() {
    const segment = await get(path);
    const { text, state, kind, take } = segment;
    const job = topics["job:edits"];
    paintTop(segment);
    paintSound({
      take,
      isReady: segment.current && segment.has_sound,
      canVoice: Boolean(text),
      job: job?.dj === dj && job.hour === hour && job.state !== "done" ? job : null,
    });
    paintWords({ text, state, kind });
    paintRest(segment);
  }

  try {
    await refresh();
  } catch (error) {
    return notify(error.message, true);
  }
  const dialog = openDialog(
    "Segment",
    h("div.stack", h("div.heading", top, button("Close", close)), clip, words, rest),
  );
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  watch(["journal", "job:edits"], refresh, open.signal);
}
