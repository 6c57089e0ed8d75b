// Story arcs across the month, and rumours. Each unfolds into its tellings.

import { h, percent } from "../dom.js";
import { openSegment } from "../schedule/segment.js";
import { now } from "../station.js";
import { HOUR, when } from "../time.js";
import { capital, empty, legend, tag } from "../widgets.js";

const TIMELINES = ["daily", "weekly", "monthly", "yearly"];
/** A story that grows moves to the other list, and must arrive there open. */
const unfolded = new Set();

function tellings(dj, all, kindOf, labelOf) {
  const telling = (told) =>
    h(
      "li",
      h(
        "button.plain.slip",
        { "data-kind": kindOf(told), onclick: () => openSegment(dj, told.hour, told.slot) },
        h("span.caption", `${labelOf(told)} · ${when(told.at)}`),
        h("p.small", told.facts.join(" ")),
      ),
    );
  return h("ol.tellings.stack.tight", all.map(telling));
}

export function arcs({ stories, start, end }, dj) {
  if (!stories.length) return empty("No story is told this month.");
  const days = Math.round((end - start) / (24 * HOUR));
  const share = (moment) => (moment - start) / (end - start);
  const track = (...marks) => h("div.track", { "aria-hidden": "true", style: { "--days": days } }, marks);
  const mark = (selector, moment, kind) =>
    h(selector, { "data-kind": kind, style: { left: percent(share(moment)) } });
  const thread = (from, to, kind) =>
    h("i.thread", {
      "data-kind": kind,
      style: { left: percent(share(from)), width: percent(share(to) - share(from)) },
    });

  function arc(acts) {
    const [first, last] = [acts[0], acts.at(-1)];
    const escalates = first.timeline !== last.timeline;
    const line = track(
      start <= now() && now() < end && mark("i.now-line", now()),
      first.act > 1 && thread(start, first.at, first.timeline),
      acts.map((act, n) => !act.final && thread(act.at, acts[n + 1]?.at ?? end, act.timeline)),
      acts.map((act) => mark(act.final ? "i.act.final" : "i.act", act.at, act.timeline)),
    );
    const title = h(
      "span",
      { title: first.subject },
      capital(first.subject),
      escalates && [" ", tag(last.timeline, "grows")],
    );
    const ontoggle = ({ target }) => unfolded[target.open ? "add" : "delete"](`${dj} ${first.id}`);
    const label = (act) => `${act.final ? "The end" : `Act ${act.act}`} · ${act.timeline}`;
    return h(
      "details",
      { "data-key": first.id, open: unfolded.has(`${dj} ${first.id}`), ontoggle },
      h("summary.arc", title, line),
      tellings(dj, acts, (act) => act.timeline, label),
    );
  }

  const figure = (day) => h("span.caption", { style: { left: percent((day - 0.5) / days) } }, day);
  const axis = h("div.arc.axis", h("h3", "Stories"), track([1, 5, 10, 15, 20, 25, days].map(figure)));
  const isShort = (acts) => acts.at(-1).timeline === "daily";
  const [short, long] = [stories.filter(isShort), stories.filter((acts) => !isShort(acts))];
  const fold = h(
    "details",
    { open: !long.length },
    h("summary", `Told in a day (${short.length})`),
    short.map(arc),
  );
  return [h("div", axis, long.map(arc), short.length > 0 && fold), legend(TIMELINES)];
}

export function rumours(all, dj) {
  if (!all.length) return empty("Nobody is whispering this month.");
  const stageOf = (told) => told.stage;
  const rumour = (stages) =>
    h(
      "details",
      { "data-key": stages[0].id },
      h("summary", capital(stages[0].subject), tag(stages.at(-1).stage)),
      tellings(dj, stages, stageOf, stageOf),
    );
  return h("div.rumours.ruled", all.map(rumour));
}
