// Offers unfinished shows for resuming, until it is told "later".

import { get, post } from "../api.js";
import { h, painter } from "../dom.js";
import { place } from "../places.js";
import { isGuest, topics, watch } from "../station.js";
import { button } from "../widgets.js";
import { showPath } from "./seats.js";

const isStarting = (show) => topics[`job:show:${show.id}`]?.state === "running";

/** Episodes for the broadcast are left to the run that records them. */
export const canResume = (show) =>
  !isGuest() && show.status === "stopped" && show.airs_at === null && !isStarting(show);

export async function resume(show) {
  await post(`${showPath(show.id)}/resume`);
  location.hash = place("shows", { show: show.id });
}

export function resumeBanner(signal) {
  const banner = h("div");
  const paint = painter(banner, (shows) => offer(...shows.filter(canResume)));

  function later() {
    sessionStorage.setItem("resume-later", "yes");
    paint([]);
  }

  function offer(show, ...others) {
    if (!show) return null;
    const more = others.length ? `, and ${others.length} more` : "";
    const words = h(
      "a.offer",
      { href: "#/shows" },
      `Unfinished: ${show.title}, round ${show.round} of ${show.rounds}${more}`,
    );
    return h(
      "div.banner.row",
      words,
      button("Resume", () => resume(show)),
      button("Later", later),
    );
  }

  const refresh = async () => sessionStorage.getItem("resume-later") || paint(await get("shows"));
  if (!isGuest()) refresh().catch(console.warn);
  // The offer goes when the show is resumed elsewhere.
  watch(["journal"], () => banner.hasChildNodes() && refresh(), signal);
  return banner;
}
