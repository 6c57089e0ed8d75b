// The month at a glance.

import { h, percent } from "../dom.js";
import { place } from "../places.js";
import { now, station } from "../station.js";
import { dateOf, spell } from "../time.js";
import { count, dot, legend } from "../widgets.js";

const kinds = () => station.kinds.map(({ name }) => name);
const A_WEEK = [1, 2, 3, 4, 5, 6, 7].map((day) => `2024-01-0${day}`);

function stock({ hours, voiced }) {
  if (!hours) return "";
  if (!voiced) return `${hours} h written`;
  return voiced < hours ? `${voiced} of ${hours} h voiced` : `${hours} h voiced`;
}

function cell(day, dj, chosen) {
  const notable = station.kinds.filter(({ name, rare }) => rare && day.kinds[name]).map(({ name }) => name);
  const facts = [
    stock(day),
    ...notable.map((kind) => count(day.kinds[kind], kind)),
    day.edits && count(day.edits, "edit"),
  ];
  const label = [spell(day.date, { day: "numeric", month: "long" }), ...facts].filter(Boolean).join(", ");
  const share = (kind) => h("i", { "data-kind": kind, style: { flex: day.kinds[kind] ?? 0 } });
  return h(
    "a.day",
    {
      href: place("schedule", { dj, day: day.date }),
      class: [day.hours && "stocked", day.date === dateOf(now()) && "today"].filter(Boolean).join(" "),
      title: label,
      "aria-label": label,
      "aria-current": day.date === chosen && "date",
      "data-key": day.date,
      style: { "grid-column": ((new Date(day.date).getUTCDay() + 6) % 7) + 1 },
    },
    h("span.row", h("b", Number(day.date.slice(8))), notable.map(dot), h("small", stock(day))),
    h(
      "span.mix",
      { class: !day.voiced && "unvoiced", style: { width: percent(Math.min(1, day.hours / 24)) } },
      kinds().map(share),
    ),
  );
}

function moveByArrows(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 }[event.key];
  const days = [...event.currentTarget.querySelectorAll(".day")];
  if (!step || event.altKey) return;
  event.preventDefault();
  days[days.indexOf(event.target) + step]?.focus();
}

export function calendar({ days }, dj, chosen) {
  const weekdays = A_WEEK.map((date) =>
    h("span.caption", { "aria-hidden": "true" }, spell(date, { weekday: "short" })),
  );
  return [
    h(
      "nav.calendar",
      { "aria-label": "Days", onkeydown: moveByArrows },
      weekdays,
      days.map((day) => cell(day, dj, chosen)),
    ),
    legend(kinds()),
  ];
}
