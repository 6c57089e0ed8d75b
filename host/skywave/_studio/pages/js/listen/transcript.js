// The hour's words and songs, following the sound.

import { h, painter } from "../dom.js";
import { place } from "../places.js";
import { findDj, isGuest } from "../station.js";
import { clock, when } from "../time.js";
import { button, tag } from "../widgets.js";
import { player } from "./player.js";

const sentences = (text) =>
  [...new Intl.Segmenter("en", { granularity: "sentence" }).segment(text)].map((part) => part.segment);

function line(order, item) {
  function onclick() {
    player.seek(order.hour + item.start);
    if (!player.isOn) player.play();
  }
  const parts = sentences(item.text || item.title).map((sentence) => h("span", sentence));
  const attributes = { "data-kind": item.kind, "data-key": item.start, onclick };
  return h(
    "li",
    { "data-key": order.hour + item.start },
    h(
      "button.plain",
      attributes,
      h("time", clock(order.hour + item.start)),
      tag(item.kind),
      h("span.words", parts),
    ),
  );
}

/** Outside the schedule, what plays instead. */
function standIn(dj, order) {
  if (!dj.voiced.length) {
    const advice =
      !isGuest() && h("a", { href: place("generate", { dj: dj.id }) }, "Generate an hour or two.");
    return h("p.slip", `${dj.name} has nothing voiced yet, so there is only music. `, advice);
  }
  const rerun = order.items.find((item) => item.role === "rerun");
  const instead = rerun ? `this is a rerun from ${when(rerun.from_hour)}` : "music fills in";
  const [start] = dj.voiced.find(([first]) => first > order.hour) ?? dj.voiced.at(-1);
  const listen = button(`Listen from ${when(start)}`, () => {
    player.seek(start);
    player.play();
  });
  return h("div.slip.row.apart", h("p", `Nothing is scheduled at this time, so ${instead}.`), listen);
}

function remark({ dj, order }) {
  if (!order) return null;
  if (!order.items.some((item) => item.role === "live")) return standIn(dj, order);
  return !order.current && h("p.slip.small", "This hour has changed since it was voiced, so the sound may differ.");
}

/** Speech has no word timings, so the sentence is judged by the share of the letters. */
function markSentence(row, share) {
  const parts = [...row.querySelector(".words").children];
  let letters = share * parts.reduce((sum, part) => sum + part.textContent.length, 0);
  const spoken = parts.find((part) => (letters -= part.textContent.length) < 0);
  for (const part of parts) part.classList.toggle("spoken", part === spoken);
}

export function transcript() {
  const [note, element] = [h("div"), h("div.transcript")];
  const paintNote = painter(note, remark);
  const paint = painter(
    element,
    (order) =>
      order?.items.length > 0 &&
      h(
        "ol",
        { "aria-label": "Transcript" },
        order.items.map((item) => line(order, item)),
      ),
  );
  let marked = null;

  function update() {
    const { order, item } = player;
    paintNote({ dj: findDj(player.dj), order });
    paint(order);
    const row =
      item && element.isConnected ? element.querySelectorAll("li button")[order.items.indexOf(item)] : null;
    if (row !== marked) {
      marked?.removeAttribute("aria-current");
      marked?.querySelector(".spoken")?.classList.remove("spoken");
      row?.setAttribute("aria-current", "true");
      element.scrollTop = row ? row.offsetTop - 40 : 0;
      marked = row;
    }
    if (row && item.text) markSentence(row, (player.position - order.hour - item.start) / item.seconds);
  }
  return { elements: [note, element], update };
}
