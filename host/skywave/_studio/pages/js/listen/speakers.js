// The addresses for hearing the channel in another player.

import { djPath, get } from "../api.js";
import { notify } from "../dialogs.js";
import { h, painter } from "../dom.js";
import { findDj, isGuest, watch } from "../station.js";
import { button, panel, wideField } from "../widgets.js";
import { player } from "./player.js";

async function copy({ target }) {
  const box = target.parentElement.querySelector("input");
  box.select();
  // Over plain HTTP, a browser offers only the old way.
  await (navigator.clipboard?.writeText(box.value) ?? document.execCommand("copy"));
  notify("Copied.");
}

const address = (label, value) =>
  h(
    "div.address",
    wideField(label, h("input", { value, readonly: true, onfocus: ({ target }) => target.select() })),
    button("Copy", copy, { "aria-label": `Copy the address of ${label.toLowerCase()}` }),
  );

function advice({ only_here, stream }) {
  if (only_here && !isGuest())
    return "These work on this computer only. For phones and speakers, start the studio with --host 0.0.0.0.";
  return stream.includes("token=") && !isGuest() && "They hold the friends' link, so share them as you would it.";
}

export function speakers(signal) {
  const element = h("div.speakers");
  const paint = painter(element, ({ dj, ...found }) => [
    h(
      "div.stack",
      h("p.faint", "Give an address to VLC, Sonos, Home Assistant or an internet radio."),
      address("This channel", found.stream),
      address("All channels", found.playlist),
      h("p.small.faint", advice(found)),
    ),
    h("img.code", { src: `api/${djPath(dj)}/stream/qr.svg`, alt: `QR code of ${findDj(dj).name}'s stream` }),
  ]);
  let shown;
  async function show() {
    const { dj } = player;
    paint({ dj, ...(await get(`${djPath(dj)}/stream`)) });
  }
  const refresh = watch([], show, signal);
  function update() {
    if (shown !== player.dj) refresh();
    shown = player.dj;
  }
  return { element: panel("On any speaker", element), update };
}
