// Radio: status, remote control and sync.

import { call, get, post } from "../api.js";
import { h, painter } from "../dom.js";
import { draft } from "../drafts.js";
import { jobReport } from "../progress.js";
import { topics, watch } from "../station.js";
import { when } from "../time.js";
import { button, check, empty, exactInput, field, form, panel, wideField } from "../widgets.js";
import { radioLink } from "./link.js";
import { remoteControl, statusView } from "./remote.js";
import { radioTarget, syncTarget } from "./target.js";

/** It lasts from page to page, and is stored nowhere. */
let typedKey = "";

const syncReport = (job) =>
  job && [
    job.state === "running"
      ? h(
          "div.row",
          button("Stop", () => call("DELETE", "radio/sync")),
        )
      : h("h3", "The last sync", job.ended && `, ${when(job.ended)}`),
    jobReport(job),
  ];

export async function radioPage(_query, signal) {
  const { last, ports } = await get("radio");
  const [status, remote, report] = [h("div.stack"), h("div.stack"), h("div.stack")];
  const link = radioLink(showRadio, signal);
  const paintReport = painter(report, syncReport);
  const paintStatus = painter(status, (radio) =>
    radio.status
      ? statusView(radio.status, radio.at)
      : empty(radio.gone ? `Not connected to ${radio.gone}.` : "Connect to see what the radio is doing."),
  );
  const paintRemote = painter(remote, (radio) =>
    radio.status
      ? remoteControl(radio.status, link.control)
      : empty("Connect over Wi-Fi or USB to steer it."),
  );
  const kept = draft("the radio's link");
  let wasSyncing = false;

  function showRadio(radio) {
    paintStatus(radio);
    paintRemote(radio);
  }

  async function onSubmit({ target: typed, key, ...options }, pressed) {
    const isSync = pressed?.value === "sync";
    const target = await (isSync ? syncTarget : radioTarget)(typed);
    if (target) await (isSync ? post("radio/sync", { target, key, ...options }) : link.connect(target, key));
  }

  async function update() {
    const job = topics["job:sync"];
    const hasJustEnded = wasSyncing && job.state !== "running";
    wasSyncing = job?.state === "running";
    paintReport(job);
    if (hasJustEnded) await link.control();
  }

  showRadio({});
  await update();
  watch(["job:sync"], update, signal);
  const target = exactInput("target", {
    value: last ?? ports[0],
    required: true,
    list: "ports",
    placeholder: "skywave.local, COM10, /dev/ttyUSB0 or E:",
    oninput: () => link.drop(),
  });
  const key = exactInput("key", {
    type: "password",
    autocomplete: "off",
    placeholder: "The stored one",
    oninput: () => (typedKey = key.value),
  });
  key.value = typedKey;
  const chooser = form(
    onSubmit,
    h(
      "div.row.low",
      wideField("Radio, port or card", target),
      field("Pairing key", key),
      h("button.button", "Connect"),
      h("button.button.main", { value: "sync" }, "Sync"),
    ),
    h(
      "datalist",
      { id: "ports" },
      ports.map((port) => h("option", port)),
    ),
    h(
      "div.row.options",
      check("verify", "Check every file"),
      check("remove_others", "Remove other stations' channels"),
    ),
  );
  kept.discard("remove_others"); // That is agreed to for one card.
  return [
    panel("Your radio", kept.keepIn(chooser), report),
    h("div.columns", panel("Remote control", remote), panel("Status", status)),
  ];
}
