// Times are seconds since 1970, and are shown in the station's zone, wherever the browser is.

import { now, station } from "./station.js";

export const HOUR = 3600;
const formats = new Map();

function format(moment, options, locale = undefined, timeZone = station.timezone) {
  const key = JSON.stringify([options, locale, timeZone]);
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(locale, { timeZone, ...options }));
  return formats.get(key).format(moment * 1000);
}

/** Such as 2027-01-04T08:00:00. Swedish writes dates as ISO does. */
export const iso = (moment) =>
  format(moment, { dateStyle: "short", timeStyle: "medium" }, "sv").replace(" ", "T");
export const dateOf = (moment) => iso(moment).slice(0, 10);
export const clock = (moment) => iso(moment).slice(11, 16);

export function topOfHour(moment) {
  const [minutes, seconds] = iso(moment).slice(14).split(":");
  return Math.floor(moment) - 60 * minutes - seconds;
}

export const when = (moment) =>
  `${spell(dateOf(moment), { weekday: "short", day: "numeric", month: "short" })}, ${clock(moment)}`;

/** A calendar date such as 2027-01-04, in words. A month of another year always comes with its year. */
export function spell(date, options) {
  const needsYear = options.month && date.slice(0, 4) !== dateOf(now()).slice(0, 4);
  const parts = needsYear ? { ...options, year: "numeric" } : options;
  return format(Date.parse(date) / 1000, parts, undefined, "UTC");
}

export function fromIso(text) {
  const asUtc = (local) => Date.parse(`${local}Z`) / 1000;
  const correct = (guess) => guess + asUtc(text) - asUtc(iso(guess));
  return correct(correct(asUtc(text))); // Twice, in case the first guess is across a clock change.
}

export function addMonths(month, count) {
  const first = new Date(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + count);
  return first.toISOString().slice(0, 7);
}

export function duration(seconds) {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
