// Radio: status, remote control and sync.

import { call, get, post } from "../api.js";
import { fill, h, painter } from "../dom.js";
import { jobReport } from "../progress.js";
import { topics, watch } from "../station.js";
import { button, check, empty, exactInput, form, panel, wideField } from "../widgets.js";
import { remoteControl, statusView } from "./remote.js";

export async function radioPage(_query, signal) {
  const { last, ports } = await get("radio");
  const value = sessionStorage.getItem("target") ?? last ?? ports[0];
  const target = exactInput("target", {
    value,
    required: true,
    list: "ports",
    placeholder: "skywave.local, COM10, /dev/ttyUSB0 or E:",
  });
  const status = h("div.stack", empty("Connect to see what the radio is doing."));
  const remote = h("div.stack", empty("Connect over Wi-Fi or USB to steer it."));
  const report = h("div.stack");
  const syncState = () => topics["job:sync"]?.state;
  let isConnected = false;
  let wasSyncing = false;

  async function control(change = {}) {
    const answer = await post("radio/control", { target: target.value, ...change });
    isConnected = true;
    fill(status, statusView(answer));
    fill(remote, remoteControl(answer, control));
  }

  function onSubmit(values, pressed) {
    sessionStorage.setItem("target", values.target);
    return pressed?.value === "sync" ? post("radio/sync", values) : control();
  }

  const stop = () => call("DELETE", "radio/sync");
  const paint = painter(report, (job) => [
    job && job.state !== "running" && h("h3", "The last sync"),
    jobReport(job),
    job?.state === "running" && h("div.row", button("Stop", stop)),
  ]);
  async function update() {
    const hasJustEnded = wasSyncing && syncState() === "done";
    wasSyncing = syncState() === "running";
    paint(topics["job:sync"]);
    if (hasJustEnded && isConnected) await control();
  }

  await update();
  watch(["job:sync"], update, signal);
  const link = form(
    onSubmit,
    h(
      "div.row.low",
      wideField("Radio, port or card", target),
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
  return [
    panel("Your radio", link, report),
    h("div.columns", panel("Remote control", remote), panel("Status", status)),
  ];
}
