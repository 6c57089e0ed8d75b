// What is playing, for the other pages.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { describeItem, player } from "./player.js";

export function nowPlayingBanner(signal) {
  const title = h("a.now-playing", { href: "#/listen" });
  const banner = h(
    "div.banner.row",
    title,
    button("Pause", () => player.stop()),
  );
  function update() {
    banner.hidden = !player.isOn;
    if (player.isOn) title.textContent = player.item ? describeItem(player.item) : "Tuning in";
  }
  player.addEventListener("change", update, { signal });
  update();
  return banner;
}
