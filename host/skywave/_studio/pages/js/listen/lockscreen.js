// The title and controls that a phone shows on its lock screen, and that headphones' buttons work.

import { findDj, station } from "../station.js";
import { describeItem, player } from "./player.js";

const CONTROLS = {
  play: () => player.play(),
  pause: () => player.stop(true),
  stop: () => player.stop(),
  previoustrack: () => player.skip(-1),
  nexttrack: () => player.skip(1),
};

export function showOnLockScreen() {
  const session = navigator.mediaSession;
  if (!session) return;
  for (const [name, handler] of Object.entries(CONTROLS)) session.setActionHandler(name, handler);
  player.addEventListener("change", () => {
    const artist = findDj(player.dj).name;
    const title = player.item ? describeItem(player.item) : station.name;
    session.playbackState = player.isOn ? "playing" : "paused";
    if (!player.isOn || (session.metadata?.title === title && session.metadata.artist === artist)) return;
    const artwork = [{ src: "art/icon.svg", type: "image/svg+xml" }];
    session.metadata = new MediaMetadata({ title, artist, album: station.name, artwork });
  });
}
