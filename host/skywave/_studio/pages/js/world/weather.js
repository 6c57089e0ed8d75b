// The month's weather, a day at a time.

import { h, svg } from "../dom.js";
import { openSegment } from "../schedule/segment.js";
import { spell } from "../time.js";
import { empty } from "../widgets.js";

const SUN = [
  "sun",
  "M12 8a4 4 0 1 0 .01 0M12 3v2M12 19v2M3 12h2M19 12h2M5.6 5.6L7 7M17 17l1.4 1.4M5.6 18.4L7 17M17 7l1.4-1.4",
];
const CLOUD = ["cloud", "M7 16a3.5 3.5 0 0 1 0-7a5 5 0 0 1 9.7-.5A3.8 3.8 0 0 1 17 16z"];
const SKIES = {
  clear: [SUN],
  heat: [SUN, ["sun", "M12 6.5a5.5 5.5 0 1 0 .01 0"]],
  fair: [["sun", "M17 3a4 4 0 1 0 .01 0"], CLOUD],
  cloud: [CLOUD],
  fog: [["air", "M5 8h14M3 12h16M6 16h15"]],
  wind: [["air", "M3 10h11a2.5 2.5 0 1 0-2.5-2.5M3 14h15a2.5 2.5 0 1 1-2.5 2.5"]],
  showers: [CLOUD, ["water", "M10 19l-.5 1.5M15 19l-.5 1.5"]],
  rain: [CLOUD, ["water", "M8 18l-1.5 4M12.5 18L11 22M17 18l-1.5 4"]],
  storm: [CLOUD, ["sun", "M13 12l-4 6h3l-1 5 5-7h-3z"]],
  snow: [CLOUD, ["water", "M8 19v.1M12 19v.1M16 19v.1M10 22v.1M14 22v.1"]],
};

function day({ date, sky, bulletin, alert }, dj) {
  const told = alert ?? bulletin;
  const shapes = (SKIES[sky] ?? []).map(([part, d]) => svg(`path.${part}`, { d }));
  return h(
    "button.sky",
    {
      class: alert && "alert",
      title: told?.facts.join(" "),
      disabled: !told,
      onclick: () => openSegment(dj, told.hour, told.slot),
    },
    h("b", spell(date, { day: "numeric" })),
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, shapes),
    alert ? h("b.warning", "alert") : sky,
  );
}

export const weather = (days, dj) =>
  days.length
    ? h(
        "div.skies",
        days.map((each) => day(each, dj)),
      )
    : empty("The weather comes with the broadcast.");
