// One show, live or past, as the audience, one speaker or the owner sees it.

import { call, get, post } from "../api.js";
import { confirm } from "../dialogs.js";
import { h, painter } from "../dom.js";
import { place } from "../places.js";
import { jobReport } from "../progress.js";
import { isGuest, topics, watch } from "../station.js";
import { button, capital, field, panel, select, tag } from "../widgets.js";
import { feed } from "./feed.js";
import { microphone } from "./microphone.js";
import { RESUME_FORM, resumeForm, termsOf } from "./models.js";
import { seatCard, showPath } from "./seats.js";
import { TALLIED, tallies } from "./tallies.js";

const AUDIENCE = "";
const EVERYTHING = "*";

function viewChooser(show, viewer) {
  const views = [
    [AUDIENCE, "The audience"],
    ...show.seats.map(({ id, name }) => [id, name]),
    [EVERYTHING, "The owner (all secrets)"],
  ];
  const onchange = (event) => (location.hash = place("shows", { show: show.id, viewer: event.target.value }));
  return field("View as", select("viewer", views, viewer, { onchange }));
}

function downloads(path, viewer) {
  const address = (form) => ({
    href: `api/${path}/download.${form}?${new URLSearchParams({ viewer })}`,
    download: true,
  });
  return [
    h("a.button", address("html"), "Download as a page"),
    h(
      "p.small.faint",
      "Or as ",
      h("a", address("md"), "Markdown"),
      " or ",
      h("a", address("json"), "JSON"),
      ".",
      viewer !== AUDIENCE && " It holds the secrets of this view.",
    ),
  ];
}

/** Who spoke in the seat; or, with nothing said, who sits there. */
function players(seat, events) {
  const writers = events.filter((event) => event.seat === seat.id).map((event) => event.data.writer);
  const all = writers.some(Boolean) ? writers.filter(Boolean) : [seat.human ? "human" : seat.model];
  return [...new Set(all)].map((writer) => (writer === "human" ? "a person" : writer)).join(" and ");
}

function cast({ id, seats, isLive }) {
  const seatPath = (seat) => `${showPath(id)}/seats/${encodeURIComponent(seat.id)}`;
  async function take(seat) {
    await call("PUT", seatPath(seat));
    location.hash = place("shows", { show: id, viewer: seat.id });
  }
  const control = (seat) => {
    const label = seat.human ? "Leave" : "Play";
    const work = () => (seat.human ? call("DELETE", seatPath(seat)) : take(seat));
    return button(label, work, { "aria-label": `${label} ${seat.name}`, "data-key": `seat ${seat.id}` });
  };
  return seats.map((seat, n) => seatCard(seat, n, seat.players, isLive && !isGuest() && control(seat)));
}

function controls(path, { status, unfinished, isReplaying }, replay) {
  const end = async () =>
    (await confirm("End this show? It cannot be resumed afterwards.", "End it")) && post(`${path}/end`);
  const canSteer = unfinished && !isGuest();
  return [
    canSteer && status === "running" && button("Pause", () => post(`${path}/pause`), { "data-key": "run" }),
    canSteer &&
      status === "paused" &&
      button("Resume", () => post(`${path}/resume`), { class: "main", "data-key": "run" }),
    canSteer &&
      status === "stopped" &&
      h("button.button.main", { form: RESUME_FORM, "data-key": "run" }, "Resume"),
    canSteer && button("End the show", end),
    !unfinished && button(isReplaying ? "Skip to the end" : "Replay", replay, { "data-key": "replay" }),
  ];
}

export async function stage(query, signal) {
  const path = showPath(query.show);
  let show = await get(path);
  let terms = {};
  let seen = [];
  let isReplaying = false;
  const viewer = isGuest()
    ? AUDIENCE
    : (query.viewer ?? show.seats.find((seat) => seat.human)?.id ?? AUDIENCE);

  const [state, buttons, trouble, seats, side] = [
    h("p.small.faint"),
    h("div.row"),
    h("div.stack"),
    h("div.stack"),
    h("div.stack"),
  ];
  const turns = feed(show.seats, onShown, signal);
  const mic = !isGuest() && microphone(show, signal);
  const paintState = painter(state, ({ status, words }) => [tag(status), words]);
  const paintButtons = painter(buttons, (data) => controls(path, data, turns.replay));
  const paintTrouble = painter(
    trouble,
    (stopped) => stopped && [jobReport(stopped.job), resumeForm(stopped)],
  );
  const paintSeats = painter(seats, cast);
  const paintSide = painter(side, (events) => tallies(events, show.seats));

  function update() {
    const job = topics[`job:show:${show.id}`];
    const status = show.status === "stopped" && job?.state === "running" ? "starting" : show.status;
    turns.element.classList.toggle("moving", show.unfinished || isReplaying);
    paintState({
      status,
      words: ` Round ${show.round} of ${show.rounds}${show.topic && ` · ${capital(show.topic)}`}`,
    });
    paintButtons({ status, unfinished: show.unfinished, isReplaying });
    // A sitting in a terminal may have followed the one that failed here.
    const lastStart = seen.findLast((event) => event.data.status === "running")?.at ?? 0;
    const failure = job?.state === "failed" && job.ended > lastStart ? job : null;
    paintTrouble(
      status === "stopped" && !isGuest() && { id: show.id, seats: show.seats, ...terms, job: failure },
    );
    paintSeats({
      id: show.id,
      seats: show.seats.map((seat) => ({ ...seat, players: players(seat, show.unfinished ? [] : seen) })),
      isLive: ["running", "paused"].includes(status),
    });
    paintSide(seen.filter((event) => TALLIED.includes(event.kind)));
    if (mic) mic.update(show, seen);
  }

  function onShown(events, replaying) {
    seen = events;
    isReplaying = replaying;
    update();
  }

  async function reload() {
    const news = await get(`${path}/news?${new URLSearchParams({ viewer, after: turns.lastId() })}`);
    if (news.show.status === "stopped" && !isGuest()) terms = await termsOf(show);
    show = news.show;
    turns.add(news.events);
  }

  await reload();
  watch(["journal", `job:show:${show.id}`], reload, signal);
  return h(
    "div.columns.sidebar",
    panel(
      null,
      h("div.row.apart", h("h2", show.title), buttons),
      state,
      trouble,
      turns.element,
      mic && mic.element,
    ),
    h(
      "div.stack",
      panel("Cast", seats, !isGuest() && viewChooser(show, viewer)),
      side,
      panel(null, downloads(path, viewer)),
    ),
  );
}
