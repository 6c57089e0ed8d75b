// Schedule: the month, one of its days, messages and requests.

import { djPath, get } from "../api.js";
import { h, painter } from "../dom.js";
import { chooseDj, djLinks, monthLinks, nearestDay, place } from "../places.js";
import { isGuest, watch } from "../station.js";
import { spell } from "../time.js";
import { panel } from "../widgets.js";
import { calendar } from "./calendar.js";
import { messages } from "./messages.js";
import { requests } from "./requests.js";
import { timeline } from "./timeline.js";
import { voicingTrouble } from "./trouble.js";

export async function schedulePage(query, signal) {
  const dj = chooseDj(query.dj);
  const day = query.day ?? nearestDay(dj);
  const month = day.slice(0, 7);
  const [glance, hours] = [h("div.stack"), h("div")];
  const paintMonth = painter(glance, (data) => calendar(data, dj.id, day));
  const paintDay = painter(hours, (data) => timeline(data, dj.id));
  const refresh = () =>
    Promise.all([
      get(`${djPath(dj.id)}/months/${month}`).then(paintMonth),
      get(`${djPath(dj.id)}/days/${day}`).then(paintDay),
    ]);

  const [messageForm, requestForm, trouble] = await Promise.all([
    !isGuest() && messages(dj, day, signal),
    !isGuest() && requests(dj, day, signal),
    voicingTrouble(dj.id, signal),
    refresh(),
  ]);
  watch(["journal"], refresh, signal);
  const months = monthLinks(month, (other) => place("schedule", { dj: dj.id, day: `${other}-01` }));
  const heading = spell(day, { weekday: "long", day: "numeric", month: "long" });
  const review = !isGuest() && h("a.button", { href: place("review", { dj: dj.id }) }, "Review in bulk");
  return [
    panel(null, h("div.row.apart", months, djLinks("schedule", dj, { day }), review), glance),
    panel(heading, messageForm, requestForm, trouble, hours),
  ];
}
