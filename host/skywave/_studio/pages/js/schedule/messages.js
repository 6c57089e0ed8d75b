// The owner's messages, for the DJ to read.

import { call, djPath, get, postOnce } from "../api.js";
import { notify, openDialog } from "../dialogs.js";
import { h, painter } from "../dom.js";
import { draft } from "../drafts.js";
import { now, station, watch } from "../station.js";
import { dateOf, iso, when } from "../time.js";
import { button, field, form, input, submit, wideField } from "../widgets.js";
import { inPageWords } from "../wording.js";

const words = (attributes) => input("text", { required: true, maxlength: 2000, ...attributes });
const time = (attributes) => input("at", { type: "datetime-local", ...attributes });
const tell = ({ outlook, ready, warning = "" }) =>
  notify(`${inPageWords(outlook)} ${warning}`.trim(), !ready || Boolean(warning));

function openEditor(path, { text, at }, refresh) {
  const kept = draft(path);
  async function save(message) {
    const booking = await call("PUT", path, message);
    kept.discard();
    dialog.close();
    tell(booking);
    await refresh();
  }
  const editor = form(
    save,
    field("Message", words({ value: text })),
    field(`After (${station.timezone})`, time({ required: true, value: iso(at).slice(0, 16) })),
    h(
      "div.row",
      submit("Save"),
      button("Close", () => dialog.close()),
    ),
  );
  const dialog = openDialog("Waiting message", kept.keepIn(editor));
}

function adder(path, dj, day, refresh) {
  const kept = draft(path);
  async function add(message, _pressed, { elements }) {
    tell(await postOnce(path, message));
    kept.sent(elements.text, message.text);
    kept.discard("at");
    await refresh();
  }
  const fields = [
    wideField(`For ${dj.name} to read`, words({ placeholder: "Happy birthday, Sam" })),
    field(`After (${station.timezone}), or now`, time({ value: day !== dateOf(now()) && `${day}T08:00` })),
  ];
  return h(
    "details",
    { open: Boolean(kept.read().text) },
    h("summary", "Add a message"),
    kept.keepIn(form(add, h("div.row.low", fields, submit("Put it on air")))),
  );
}

export async function messages(dj, day, signal) {
  const path = `${djPath(dj.id)}/messages`;
  const list = h("ul.ruled");
  const waiting = ({ id, at, text }) =>
    h(
      "li.heading",
      { "data-key": `message ${id}` },
      h("div", h("p", text), h("p.small.faint", `Waiting for a break after ${when(at)} to be generated`)),
      h(
        "div.row",
        button("Edit", () => openEditor(`${path}/${id}`, { text, at }, refresh)),
        button("Remove", () => call("DELETE", `${path}/${id}`).then(refresh)),
      ),
    );
  const paint = painter(list, (all) => all.map(waiting));
  const refresh = async () => paint(await get(path));

  await refresh();
  watch(["journal"], refresh, signal);
  return [adder(path, dj, day, refresh), list];
}
