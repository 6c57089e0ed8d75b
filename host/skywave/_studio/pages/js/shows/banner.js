// Offers unfinished shows for resuming, until it is told "later".

import { get, post } from "../api.js";
import { h, painter } from "../dom.js";
import { place } from "../places.js";
import { isGuest } from "../station.js";
import { button } from "../widgets.js";
import { showPath } from "./seats.js";

const MOST_OFFERED = 3;

/** Episodes for the broadcast are left to the run that records them. */
export const canResume = (show) => !isGuest() && show.status === "stopped" && show.airs_at === null;

export async function resume(show) {
  await post(`${showPath(show.id)}/resume`);
  location.hash = place("shows", { show: show.id });
}

export function resumeBanner() {
  const banner = h("div");
  const paint = painter(banner, (shows) => shows.filter(canResume).slice(0, MOST_OFFERED).map(offer));

  function later() {
    sessionStorage.setItem("resume-later", "yes");
    paint([]);
  }

  function offer(show) {
    const words = h("span.now-playing", `Unfinished: ${show.title}, round ${show.round} of ${show.rounds}`);
    return h("div.banner.row", words, button("Resume", () => resume(show)), button("Later", later));
  }

  if (!isGuest() && !sessionStorage.getItem("resume-later")) get("shows").then(paint, console.warn);
  return banner;
}
