// The radio's status and its remote control.

import { h } from "../dom.js";
import { clock } from "../time.js";
import { button, field, form, input, readouts, select, showError, wideField } from "../widgets.js";

const SLEEP_MINUTES = [15, 30, 60];

export function statusView(status, at) {
  const card = status.card === "ready" ? `${(status.free_bytes / 1e9).toFixed(1)} GB` : status.card;
  return [
    readouts([
      ["Days left", status.days_left.toFixed(1)],
      ["Card free", card],
      ["Clock", status.clock],
      ["Underruns", status.underruns],
    ]),
    h(
      "dl.facts.small",
      status.report.map(([label, text]) => [h("dt.caption", label), h("dd", text)]),
    ),
    h("p.small.faint", `As of ${clock(at)}. Connect asks again.`),
  ];
}

/** `control` sends a change, and redraws this with the radio's answer. */
export function remoteControl(status, control) {
  const sends = (name, read) => (event) => control({ [name]: read(event.target) })?.catch(showError);
  const volume = input("volume", {
    type: "range",
    step: 5,
    value: status.volume,
    onchange: sends("volume", (slider) => slider.valueAsNumber),
  });
  const channels = status.channels.map(({ id, name }) => [id, name]);
  const isDark = status.light === "off";
  return [
    field(`Volume: ${status.volume}`, volume),
    channels.length > 0 &&
      field(
        "Channel",
        select("channel", channels, status.channel, { onchange: sends("tune", (menu) => menu.value) }),
      ),
    h("h3", status.sleep_seconds ? `Sleep: in ${Math.ceil(status.sleep_seconds / 60)} min` : "Sleep"),
    h(
      "div.row",
      button("Now", () => control({ sleep: 0 })),
      SLEEP_MINUTES.map((sleep) => button(`${sleep} min`, () => control({ sleep }))),
      button(status.standby ? "Wake" : "Stay on", () => control({ sleep: null })),
    ),
    form(
      control,
      h(
        "div.row.low",
        wideField(
          `Alarm: ${status.alarm ?? "off"}`,
          input("alarm", { type: "time", required: true, value: status.alarm }),
        ),
        h("button.button", { "data-key": "set" }, "Set alarm"),
        status.alarm && button("Alarm off", () => control({ alarm: null })),
      ),
    ),
    h(
      "div.row",
      button(isDark ? "Light on" : "Light off", () => control({ light: isDark }), { "data-key": "light" }),
      button("Test tone", () => control({ tone: true })),
    ),
  ];
}
