// The steps that add lore and music.

import { call, get, post } from "../api.js";
import { confirm } from "../dialogs.js";
import { fill, h, painter } from "../dom.js";
import { station, watch } from "../station.js";
import { duration } from "../time.js";
import { button, count, exactInput, form, panel, readouts, wideField } from "../widgets.js";
import { afterJob, isBusy, jobView } from "./job.js";
import { searchableList } from "./list.js";
import { uploader } from "./upload.js";

const PICKERS = { "Add files": { multiple: true }, "Add a folder": { webkitdirectory: true } };

/** The ways to add to one stock. `show` is given what there is of it, whenever that changes. */
async function adding(stock, { show, more, folder = () => "" }, signal) {
  const path = `making/stock/${stock}`;
  const leftOver = h("div");
  const add = () => post(path, {});
  const discard = () => call("DELETE", `making/uploads/${stock}`).then(refresh);
  const paint = painter(
    leftOver,
    (waiting) =>
      waiting > 0 &&
      h(
        "div.row.slip",
        `Sent, and not yet added: ${count(waiting, "file")}.`,
        button("Go on", add),
        button("Discard", discard),
      ),
  );
  let waiting = 0;
  const showWaiting = () => paint(isBusy(stock) ? 0 : waiting);
  async function refresh() {
    const held = await get(path);
    waiting = held.waiting;
    showWaiting();
    show(held);
  }
  function address() {
    const start = folder();
    return (name) => `making/uploads/${stock}?${new URLSearchParams({ name: start + name })}`;
  }
  const then = (replies) => (replies.length ? add() : refresh());
  const byPath = form(
    (where) => post(path, where),
    h(
      "div.row.low",
      wideField("Its path", exactInput("path", { required: true })),
      h("button.button", "Add"),
    ),
  );

  const [limits] = await Promise.all([get("making/limits"), refresh()]);
  afterJob(stock, refresh, signal);
  watch([`job:${stock}`], () => isBusy(stock) && showWaiting(), signal);
  const elements = [
    uploader(stock, limits[stock], { pickers: PICKERS, address, then }, signal),
    station.role === "owner" &&
      h("details", h("summary", "Or read a file or folder that is on the studio's computer"), byPath),
    leftOver,
    jobView(stock, signal, { more }),
  ];
  return { elements, refresh };
}

const remove = (stock, query) => call("DELETE", `making/stock/${stock}?${new URLSearchParams(query)}`);

function removeButton(name, question, work) {
  const ask = async () => (await confirm(question, "Remove")) && work();
  return button("Remove", ask, { "aria-label": `Remove ${name}` });
}

const proposals = ({ proposals: all }) =>
  all?.length > 0 &&
  h(
    "details",
    h("summary", "Mappings that would date the pages better"),
    h("p.small.faint", "Check each one, and paste those that you want at the end of station.toml."),
    h("pre.slip", all.join("\n\n")),
  );

export async function loreStep(_query, signal) {
  const total = h("div");
  const row = ({ source, name, pages }) =>
    h(
      "li.heading",
      { "data-key": source },
      h("div", h("b", name), h("p.small.faint", count(pages, "page"))),
      source !== "lore/" &&
        removeButton(name, `Take ${count(pages, "page")} from ${name} out of the lore?`, () =>
          remove("lore", { source }),
        ),
    );
  const list = searchableList(row, (each) => each.name);
  function show({ kinds, sources }) {
    fill(total, sources.length > 0 && readouts(Object.entries(kinds).sort()));
    list.show(sources, "No lore yet. Until there is some, the genre's own names stand in.");
  }
  const { elements } = await adding("lore", { show, more: proposals }, signal);
  const lead =
    "What is true in your world: a wiki's export, notes, an Obsidian vault or a SillyTavern lorebook.";
  return [panel("Add lore", h("p.faint", lead), elements), panel("In the lore", total, list.element)];
}

export async function musicStep(_query, signal) {
  const total = h("p.faint");
  const row = ({ id, title, artist, seconds }) =>
    h(
      "li.heading",
      { "data-key": id },
      h("div", h("b", title), h("p.small.faint", [artist, duration(seconds)].filter(Boolean).join(" · "))),
      removeButton(title, `Take “${title}” out of rotation?`, () =>
        remove("music", { song: id }).then(refresh),
      ),
    );
  const list = searchableList(row, ({ title, artist }) => `${title} ${artist}`);
  function show({ songs }) {
    const seconds = songs.reduce((sum, song) => sum + song.seconds, 0);
    total.textContent = songs.length ? `${count(songs.length, "song")}, ${duration(seconds)}` : "";
    list.show(songs, "No music of your own yet, so the built-in tunes play.");
  }
  // Each upload has a folder of its own, or a second "01.mp3" would replace the first.
  const folder = () => `${Date.now()}/`;
  const { elements, refresh } = await adding("music", { show, folder }, signal);
  const lead = "The station keeps its own copy of each song. A few hours of them make for few repeats.";
  return [panel("Add music", h("p.faint", lead), elements), panel("The collection", total, list.element)];
}
