// A day, hour by hour.

import { h } from "../dom.js";
import { place } from "../places.js";
import { isGuest } from "../station.js";
import { clock } from "../time.js";
import { capital, empty } from "../widgets.js";
import { openSegment } from "./segment.js";
import { strip } from "./strip.js";

function chip(dj, hour, { slot, at, kind, state, subject, text }) {
  return h(
    "button.plain.segment",
    {
      class: state,
      title: text,
      "data-kind": kind,
      "data-key": `${hour} ${slot}`,
      onclick: () => openSegment(dj, hour, slot),
    },
    h("span.caption", `${clock(at)} ${kind}`, state !== "written" && ` · ${state}`),
    h("span", capital(state === "edited" ? text : subject || text)),
  );
}

function row(dj, { hour, take, current, items, segments }) {
  const listen = {
    href: place("listen", { dj, at: hour }),
    "aria-label": `Listen from ${clock(hour)}`,
    "data-key": hour,
  };
  return h(
    "li.hour",
    { "data-key": `hour ${hour}` },
    take ? h("a", listen, clock(hour)) : h("span.faint", clock(hour)),
    h(
      "div.stack.tight",
      h(
        "div.segments",
        segments.map((segment) => chip(dj, hour, segment)),
      ),
      take && strip(items),
      take && !current && h("p.small.warning", "The sound does not have this hour's changes yet."),
    ),
  );
}

export function timeline({ hours }, dj) {
  if (hours.length)
    return h(
      "ol.ruled",
      hours.map((hour) => row(dj, hour)),
    );
  return empty(
    "Nothing is planned for this day. ",
    !isGuest() && h("a", { href: place("generate", { dj }) }, "Generate more."),
  );
}
