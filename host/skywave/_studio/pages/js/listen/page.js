// Listen: the front of the set.

import { h, svg } from "../dom.js";
import { chooseDj } from "../places.js";
import { now, station } from "../station.js";
import { fromIso, iso } from "../time.js";
import { button, field, form, input, panel } from "../widgets.js";
import { dial } from "./dial.js";
import { knob } from "./knob.js";
import { player } from "./player.js";
import { speakers } from "./speakers.js";
import { transcript } from "./transcript.js";

const RAYS =
  "M100 220L-40 130M100 220L-10 30M100 220L50 -20M100 220L100 -20M100 220L150 -20M100 220L210 30M100 220L240 130";

const cloth = () =>
  h(
    "div.cloth",
    { "aria-hidden": "true" },
    svg(
      "svg.fretwork",
      { viewBox: "0 0 200 255", preserveAspectRatio: "none" },
      svg("path", { d: RAYS, "vector-effect": "non-scaling-stroke" }),
    ),
    h("div.eye"),
  );

function timeChooser() {
  function listenThen({ at }) {
    player.seek(fromIso(at));
    if (!player.isOn) player.play();
  }
  const at = input("at", {
    type: "datetime-local",
    required: true,
    value: iso(player.position).slice(0, 16),
  });
  return form(
    listenThen,
    h("div.row.low", field(`Another time (${station.timezone})`, at), h("button.button", "Tune in")),
  );
}

export async function listenPage(query, signal) {
  const tune = (id) => player.tune(chooseDj(id).id);
  if (query.dj || !player.isOn) tune(query.dj);
  if (Number(query.at)) {
    player.seek(Number(query.at));
    if (!player.isOn) player.play();
  }

  const [glass, words, elsewhere] = [dial(tune), transcript(), speakers(signal)];
  const tuning = knob({
    label: "Tuning",
    most: station.djs.length - 1,
    onTurn: (n) => tune(station.djs[n].id),
  });
  const volume = knob({ label: "Volume", most: 100, step: 5, onTurn: setVolume });
  const power = button("Play", () => (player.isOn ? player.stop() : player.play()), { class: "main" });
  const live = button("Now", () => player.seek(now(), true));
  const transport = h(
    "div.row.transport",
    button("Back", () => player.skip(-1)),
    power,
    button("Skip", () => player.skip(1)),
    live,
  );
  const front = h(
    "div.front",
    cloth(),
    h("div.stack", glass.element, h("div.knobs", volume.element, transport, tuning.element)),
  );

  function setVolume(level) {
    player.volume = level / 100;
    volume.show(level);
  }

  function update() {
    const tuned = station.djs.findIndex((dj) => dj.id === player.dj);
    front.classList.toggle("playing", player.isOn);
    const label = player.isOn ? "Pause" : "Play";
    if (power.textContent !== label) power.textContent = label;
    live.ariaPressed = String(player.isLive);
    tuning.show(tuned, station.djs[tuned].name);
    glass.update();
    words.update();
    elsewhere.update();
  }

  volume.show(Math.round(player.volume * 100));
  player.addEventListener("change", update, { signal });
  update();
  return [front, panel(null, words.elements, timeChooser()), elsewhere.element];
}
