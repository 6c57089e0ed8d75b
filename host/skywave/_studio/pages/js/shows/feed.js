// A show's events as they are read: turns under avatars, dice and remarks.

import { h } from "../dom.js";
import { now } from "../station.js";
import { inPageWords } from "../wording.js";
import { avatar, placeOf } from "./seats.js";

const FRESH_SECONDS = 5;
const NEAR_END_PIXELS = 120;
const REPLAY_MS_PER_LETTER = 22;
const REPLAY_LEAST_MS = 900;

function turn(event, seats) {
  const place = placeOf(seats, event.seat);
  const hearer = seats.find((seat) => seat.id === event.data.to);
  const manner =
    event.kind === "secret"
      ? "secret goal"
      : hearer
        ? `whispers to ${hearer.name}`
        : event.data.verdict && "verdict";
  const words = h(
    "div",
    h("b", event.speaker),
    manner && h("span.caption", ` · ${manner}`),
    h("p", event.text),
  );
  return h(
    "div.turn",
    { "data-seat": place, class: event.audience && "private" },
    avatar(seats[place]),
    words,
  );
}

const roll = (event, seats) =>
  h("p.roll", { "data-seat": placeOf(seats, event.seat) }, h("span.die", event.data.roll), event.text);
const remark = (event) => h("p.remark", event.text);
const problem = (event) => h("p.remark.warning", inPageWords(event.text));
const rejected = (event) =>
  h("details.small.faint", h("summary", `Rejected: ${event.data.reasons.join(" ")}`), event.text);

const DRAW = {
  turn,
  whisper: turn,
  line: turn,
  secret: turn,
  dice: roll,
  announcement: remark,
  pass: remark,
  seat: remark,
  problem,
  rejected,
};

/** `onShown` is given all the events shown so far. */
export function feed(seats, onShown, signal) {
  const element = h("div.feed.stack", { role: "log", tabindex: 0, "aria-label": "The show" });
  const events = [];
  let shown = 0;
  let round = 0;
  let pending = null;
  let isReplaying = false;

  function showNext() {
    const event = events[shown++];
    const drawn = DRAW[event.kind]?.(event, seats);
    if (!drawn) return 0;
    if (event.round > round) element.append(h("h3.round", `Round ${(round = event.round)}`));
    drawn.classList.toggle("fresh", isReplaying || now() - event.at < FRESH_SECONDS);
    element.append(drawn);
    return Math.max(REPLAY_LEAST_MS, event.text.length * REPLAY_MS_PER_LETTER);
  }

  function catchUp() {
    const wasAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PIXELS;
    const before = shown;
    let pause = 0;
    while (shown < events.length && !(isReplaying && pause)) pause = showNext();
    isReplaying &&= shown < events.length;
    pending = isReplaying ? setTimeout(catchUp, pause) : null;
    onShown(events.slice(0, shown), isReplaying);
    // In the next frame, since at first the feed is not on the page yet.
    if (wasAtEnd && shown > before) requestAnimationFrame(() => (element.scrollTop = element.scrollHeight));
  }

  function add(news) {
    events.push(...news);
    if (!isReplaying) catchUp();
  }

  /** From the start at a reading pace; or, during a replay, straight to the end. */
  function replay() {
    clearTimeout(pending);
    isReplaying = !isReplaying;
    if (isReplaying) {
      shown = round = 0;
      element.replaceChildren();
    }
    catchUp();
  }

  signal.addEventListener("abort", () => clearTimeout(pending));
  return { element, add, replay, lastId: () => events.at(-1)?.id ?? 0 };
}
