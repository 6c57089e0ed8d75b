// The owner's messages, for the DJ to read.

import { call, djPath, get, post } from "../api.js";
import { notify } from "../dialogs.js";
import { h, painter } from "../dom.js";
import { now, station, watch } from "../station.js";
import { dateOf, when } from "../time.js";
import { button, field, form, input, submit, wideField } from "../widgets.js";

export async function messages(dj, day, signal) {
  const path = `${djPath(dj.id)}/messages`;
  const list = h("ul.ruled");
  const waiting = ({ id, at, text }) =>
    h(
      "li.heading",
      h("div", h("p", text), h("p.small.faint", `Waiting for a break after ${when(at)} to be generated`)),
      button("Remove", () => call("DELETE", `${path}/${id}`).then(refresh)),
    );
  const paint = painter(list, (all) => all.map(waiting));
  const refresh = async () => paint(await get(path));

  const words = input("text", { required: true, maxlength: 2000, placeholder: "Happy birthday, Sam" });
  const at = input("at", { type: "datetime-local", value: day !== dateOf(now()) && `${day}T08:00` });
  async function add(message) {
    const { outlook, ready } = await post(path, message);
    notify(outlook, !ready);
    words.value = "";
    await refresh();
  }

  await refresh();
  watch(["journal"], refresh, signal);
  const fields = [
    wideField(`For ${dj.name} to read`, words),
    field(`After (${station.timezone}), or now`, at),
  ];
  return [
    h("details", h("summary", "Add a message"), form(add, h("div.row.low", fields, submit("Put it on air")))),
    list,
  ];
}
