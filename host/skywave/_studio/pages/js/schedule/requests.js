// Requests: a song for the DJ to dedicate and play.

import { call, djPath, get, postOnce } from "../api.js";
import { notify } from "../dialogs.js";
import { h, painter } from "../dom.js";
import { draft } from "../drafts.js";
import { now, station, watch } from "../station.js";
import { dateOf, when } from "../time.js";
import { button, field, form, input, submit, valuesOf, wideField } from "../widgets.js";
import { inPageWords } from "../wording.js";

function adder(path, day, refresh) {
  const kept = draft(path);
  const choices = h("div.stack", { "aria-live": "polite" });

  /** `id` is the candidate that was picked, if the typed words were in doubt. */
  async function add(typed, id) {
    const { candidates, subject, outlook, ready } = await postOnce(path, { ...typed, song: id ?? typed.song });
    if (candidates) return offer(candidates);
    choices.replaceChildren();
    notify(`${subject}. ${inPageWords(outlook)}`, !ready);
    for (const name of ["song", "for"]) kept.sent(element.elements[name], typed[name] ?? "");
    kept.discard("at");
    await refresh();
  }

  function offer(songs) {
    const choice = ({ id, artist, title }) =>
      button(`${artist} - ${title}`, () => add(valuesOf(element), id), { "data-key": id });
    choices.replaceChildren(h("p", "Which one?"), h("div.row", songs.map(choice)));
  }

  const song = { required: true, maxlength: 300, placeholder: "A title or an artist" };
  const fields = [
    wideField("Song", input("song", { ...song, oninput: () => choices.replaceChildren() })),
    field("Dedicated to", input("for", { maxlength: 300, placeholder: "Sam" })),
    field(
      `From (${station.timezone}), or now`,
      input("at", { type: "datetime-local", value: day !== dateOf(now()) && `${day}T08:00` }),
    ),
  ];
  const element = form((typed) => add(typed), h("div.row.low", fields, submit("Play it")), choices);
  return h("details", { open: Boolean(kept.read().song) }, h("summary", "Request a song"), kept.keepIn(element));
}

export async function requests(dj, day, signal) {
  const path = `${djPath(dj.id)}/requests`;
  const list = h("ul.ruled");
  const waiting = ({ id, at, subject }) =>
    h(
      "li.heading",
      { "data-key": `request ${id}` },
      h("div", h("p", subject), h("p.small.faint", `Waiting for a break after ${when(at)} to be generated`)),
      button("Remove", () => call("DELETE", `${djPath(dj.id)}/messages/${id}`).then(refresh)),
    );
  const paint = painter(list, (all) => all.map(waiting));
  const refresh = async () => paint(await get(path));

  await refresh();
  watch(["journal"], refresh, signal);
  return [adder(path, day, refresh), list];
}
