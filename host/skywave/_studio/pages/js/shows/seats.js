// Speakers, as every part of a show draws them.

import { h } from "../dom.js";

const ROLES = { judge: "judge", master: "game master" };

export const showPath = (id) => `shows/${encodeURIComponent(id)}`;
export const placeOf = (seats, id) => seats.findIndex((seat) => seat.id === id);
export const avatar = (seat) =>
  h("span.avatar", { "aria-hidden": "true" }, seat ? seat.avatar || seat.name[0] : "☎");

export function seatCard(seat, place, detail, ...extras) {
  const about = [ROLES[seat.role], detail].filter(Boolean).join(" · ");
  return h(
    "div.seat",
    { "data-seat": place },
    avatar(seat),
    h("div", h("b", seat.name), h("p.small.faint", about)),
    extras,
  );
}
