// The hour's words and songs, following the sound.

import { h, painter } from "../dom.js";
import { place } from "../places.js";
import { findDj, isGuest } from "../station.js";
import { clock, when } from "../time.js";
import { button, empty, tag } from "../widgets.js";
import { player } from "./player.js";

const sentences = (text) =>
  [...new Intl.Segmenter("en", { granularity: "sentence" }).segment(text)].map((part) => part.segment);

function line(order, item) {
  const words = order.segments.find((segment) => segment.slot === item.slot)?.text || item.text || item.title;
  function onclick() {
    player.seek(order.hour + item.start);
    if (!player.isOn) player.play();
  }
  const parts = sentences(words).map((sentence) => h("span", sentence));
  const attributes = { "data-kind": item.kind, "data-key": item.start, onclick };
  return h(
    "li",
    h(
      "button.plain",
      attributes,
      h("time", clock(order.hour + item.start)),
      tag(item.kind),
      h("span.words", parts),
    ),
  );
}

function offAir(dj) {
  if (!dj.voiced.length) {
    const advice =
      !isGuest() && h("a", { href: place("generate", { dj: dj.id }) }, "Generate an hour or two.");
    return empty(`${dj.name} has nothing to play yet. `, advice);
  }
  const [start] = dj.voiced.find(([first]) => first > player.position) ?? dj.voiced.at(-1);
  const listen = button(`Listen from ${when(start)}`, () => {
    player.seek(start);
    player.play();
  });
  return h("div.empty.stack", h("p", `${dj.name} has nothing voiced at this time.`), h("div", listen));
}

/** Speech has no word timings, so the sentence is judged by the share of the letters. */
function markSentence(row, share) {
  const parts = [...row.querySelector(".words").children];
  let letters = share * parts.reduce((sum, part) => sum + part.textContent.length, 0);
  const spoken = parts.find((part) => (letters -= part.textContent.length) < 0);
  for (const part of parts) part.classList.toggle("spoken", part === spoken);
}

export function transcript() {
  const element = h("div.transcript");
  const paint = painter(element, ({ order, silent }) =>
    silent
      ? offAir(silent)
      : order && [
          !order.current &&
            h("p.slip.small", "This hour has changed since it was voiced, so the sound may differ."),
          h(
            "ol",
            { "aria-label": "Transcript" },
            order.items.map((item) => line(order, item)),
          ),
        ],
  );
  let marked = null;

  function update() {
    const { order, item } = player;
    paint({ order, silent: player.hour === null && findDj(player.dj) });
    const row =
      item && element.isConnected ? element.querySelectorAll("li button")[order.items.indexOf(item)] : null;
    if (row !== marked) {
      marked?.removeAttribute("aria-current");
      marked?.querySelector(".spoken")?.classList.remove("spoken");
      row?.setAttribute("aria-current", "true");
      element.scrollTop = row ? row.offsetTop - 40 : 0;
      marked = row;
    }
    if (row && (item.slot !== null || item.text))
      markSentence(row, (player.position - order.hour - item.start) / item.seconds);
  }
  return { element, update };
}
