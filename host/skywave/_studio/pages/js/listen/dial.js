// The lit glass: a band of channels, and a band for the hour.

import { h, painter, percent } from "../dom.js";
import { strip } from "../schedule/strip.js";
import { station } from "../station.js";
import { HOUR, dateOf, iso, spell } from "../time.js";
import { describeItem, player } from "./player.js";

const FIGURES = [55, 60, 70, 80, 100, 120, 140, 160];

export function dial(tune) {
  const inputs = station.djs.map((dj) =>
    h("input.unseen", { type: "radio", name: "channel", onchange: () => tune(dj.id) }),
  );
  const channel = (dj, n) =>
    h("label", inputs[n], h("b", dj.name), h("small", [dj.region, dj.year_in_words].filter(Boolean).join(" · ")));
  const needle = h("div.needle");
  const [mode, title, time, items] = [h("span.caption"), h("span.now-playing"), h("time"), h("div")];
  const paintItems = painter(items, strip);
  let isScrubbing = false;
  const scrubber = h("input", {
    type: "range",
    max: HOUR - 10,
    step: 10,
    "aria-label": "Position in the hour",
    oninput: () => (isScrubbing = true),
    onpointerup: () => setTimeout(() => (isScrubbing = false)),
    onchange() {
      isScrubbing = false;
      player.seek(player.hour + scrubber.valueAsNumber);
    },
  });

  function update() {
    const tuned = station.djs.findIndex((dj) => dj.id === player.dj);
    const { hour, item } = player;
    const position = isScrubbing ? hour + scrubber.valueAsNumber : player.position;
    inputs[tuned].checked = true;
    needle.style.left = percent((tuned + 0.5) / inputs.length);
    mode.textContent = player.isLive ? "Now" : spell(dateOf(position), { day: "numeric", month: "short" });
    title.textContent = item ? describeItem(item) : "";
    time.textContent = iso(position).slice(11);
    scrubber.ariaValueText = time.textContent.slice(0, 5);
    if (!isScrubbing) scrubber.value = position - hour;
    paintItems(player.order?.items ?? []);
  }

  const element = h(
    "div.dial",
    h(
      "div.band",
      h(
        "div.figures",
        { "aria-hidden": "true" },
        FIGURES.map((figure) => h("span", figure)),
      ),
      h("div.scale"),
      h("div.channels", { role: "radiogroup", "aria-label": "Channel" }, station.djs.map(channel)),
      needle,
    ),
    h("div.hour-band", h("div.row", mode, title, time), items, scrubber),
  );
  return { element, update };
}
