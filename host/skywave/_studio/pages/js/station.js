// What every page shares: the station, and the latest state of each topic.

import { LOST, RETRY_MS, get } from "./api.js";
import { follow } from "./stream.js";

const changes = new EventTarget();
let clockError = 0;

export const station = {};
export const topics = {};

export const isGuest = () => station.role === "guest";
/** Failing that, the first who is on air: a new station's first DJ is often only the stand-in. */
export const findDj = (id) =>
  station.djs.find((dj) => dj.id === id) ?? station.djs.find((dj) => dj.end) ?? station.djs[0];

/** As a menu's options. */
export const engines = () => station.engines.map(({ name, label }) => [name, label]);
/** By the studio's clock, which is the one that the radio is set from. */
export const now = () => Date.now() / 1000 + clockError;

/**
 * Runs `work` on each event of these topics, and on each call of the result. Runs never overlap, and one that
 * the network cuts short is tried again.
 */
export function watch(names, work, signal) {
  let running = false;
  let again = false;
  let retry;
  async function run() {
    again = running;
    if (running || signal?.aborted) return;
    running = true;
    clearTimeout(retry);
    try {
      await work();
    } catch (error) {
      if (error.status === LOST) retry = setTimeout(run, RETRY_MS);
      else console.warn(error);
    }
    running = false;
    if (again) run();
  }
  for (const name of names) changes.addEventListener(name, run, { signal });
  return run;
}

export async function loadStation() {
  Object.assign(station, await get("station"));
  clockError = station.now - Date.now() / 1000;
  changes.dispatchEvent(new Event("station"));
}

export async function connect(onState) {
  // In this order, so that no change falls between the station's state and its events.
  const activity = await get("activity");
  await loadStation();
  Object.assign(topics, activity.topics);
  watch(["journal"], loadStation);
  follow({
    after: activity.id,
    onState,
    onEvent(event) {
      topics[event.topic] = event;
      changes.dispatchEvent(new Event(event.topic));
    },
  });
}
