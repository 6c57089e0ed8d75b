// One segment, opened: hear it, see its workings, and edit, rewrite or drop it.

import { call, get, hourPath, post, segmentPath } from "../api.js";
import { confirm, notify, openDialog } from "../dialogs.js";
import { h, painter } from "../dom.js";
import { draft } from "../drafts.js";
import { player } from "../listen/player.js";
import { jobReport } from "../progress.js";
import { isGuest, topics, watch } from "../station.js";
import { when } from "../time.js";
import { button, capital, count, field, form, showError, submit, tag } from "../widgets.js";
import { workings } from "./workings.js";

const slip = (title, text) => h("section.stack.tight", h("h3", title), h("p.slip.small", text));

function heading({ kind, at, subject, state, writer, attempts }) {
  const facts = [
    when(at),
    writer && `by ${writer}`,
    attempts > 1 && count(attempts, "attempt"),
    state !== "written" && state,
  ];
  return [
    h("h2", capital((kind !== "message" && subject) || kind)),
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

function editor(path, { text, state, kind, unsaved }, { refresh, close }) {
  if (state === "planned") return h("p.faint", "This segment is not written yet.");
  if (isGuest()) return h("p", text);
  const kept = draft(path);
  const restore = button("Restore", () => post(`${path}/restore`).then(refresh));
  if (state === "dropped")
    return [
      h("div.row", h("span.faint", "Dropped: music plays in its place."), restore),
      unsaved?.typed && slip("Your unsaved words", unsaved.typed),
    ];

  const isOwners = ["message", "request"].includes(kind);
  async function save(words, _pressed, { elements }) {
    const warning = (await call("PUT", path, words))?.warning;
    if (elements.text.value.trim() === words.text) kept.discard();
    notify(`Saved. ${warning ?? "The next sync sends the change."}`, Boolean(warning));
    await refresh();
  }
  async function drop() {
    // A message or a request is deleted, not set aside, so only that needs asking.
    if (isOwners && !(await confirm(`Remove this ${kind}?`, "Remove"))) return;
    await call("DELETE", path);
    await (isOwners ? close() : refresh());
  }
  function discard({ target }) {
    kept.discard();
    target.form.reset();
    return refresh();
  }
  const rewrite = !isOwners && kind !== "show" && button("Rewrite", () => post(`${path}/rewrite`));
  const script = form(
    save,
    field("Script", h("textarea", { name: "text", "data-key": "text", rows: 6, required: true }, text)),
    h(
      "div.row",
      submit("Save"),
      rewrite,
      button("Drop", drop),
      state === "edited" && restore,
      unsaved && button("Discard my changes", discard),
    ),
  );
  return [kept.keepIn(script), unsaved && slip("Not saved yet. The script still says", text)];
}

/** The job that is working on this segment's words or sound, or whose failure still stands. */
function jobFor(dj, { hour, slot, current }) {
  const job = topics["job:edits"];
  if (job?.dj !== dj || job.hour !== hour || job.state === "done") return null;
  return job.state === "running" || (job.job === "voice" ? !current : job.slot === slot) ? job : null;
}

export async function openSegment(dj, hour, slot) {
  const path = segmentPath(dj, hour, slot);
  const [top, clip, words, rest] = [h("div.stack.tight"), h("div.stack"), h("div.stack"), h("div.stack")];
  const close = () => dialog.close();
  const paintTop = painter(top, heading);
  const paintSound = painter(clip, (state) => sound(dj, hour, slot, state));
  const paintWords = painter(words, (state) => editor(path, state, { refresh, close }));
  const paintRest = painter(rest, workings);
  let segment;

  function showWords() {
    const { text, state, kind } = segment;
    const typed = draft(path).read().text ?? text;
    paintWords({ text, state, kind, unsaved: typed !== text && { typed } });
  }

  async function refresh() {
    segment = await get(path);
    const { text, take, current, has_sound } = segment;
    paintTop(segment);
    paintSound({ take, isReady: current && has_sound, canVoice: Boolean(text), job: jobFor(dj, segment) });
    showWords();
    paintRest(segment);
  }

  words.addEventListener("input", showWords);
  try {
    await refresh();
  } catch (error) {
    return showError(error);
  }
  const dialog = openDialog(
    "Segment",
    h("div.stack", h("div.heading", top, button("Close", close)), clip, words, rest),
  );
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  watch(["journal", "job:edits"], refresh, open.signal);
}
