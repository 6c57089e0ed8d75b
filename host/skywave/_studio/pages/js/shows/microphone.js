// Where a person speaks: their seat's turn when it comes, and otherwise a caller's line.

import { post } from "../api.js";
import { notify } from "../dialogs.js";
import { h } from "../dom.js";
import { now } from "../station.js";
import { duration } from "../time.js";
import { field, form, input, select, submit } from "../widgets.js";
import { showPath } from "./seats.js";

export function microphone(show, signal) {
  const path = showPath(show.id);
  const draft = `draft ${show.id}`; // Kept through a reload.
  const words = input("text", { required: true, autocomplete: "off", value: sessionStorage.getItem(draft) });
  words.addEventListener("input", () => sessionStorage.setItem(draft, words.value));
  const [label, task, patience] = [h("span.caption"), h("p.small", { role: "status" }), h("p.small")];
  const hearer = field(
    "To",
    select("to", [["", "Everyone"], ...show.seats.map(({ id, name }) => [id, `Whisper to ${name}`])]),
  );
  let seat = null;
  let until = null;

  async function say({ text, to }) {
    if (seat) await post(`${path}/seats/${encodeURIComponent(seat.id)}/answer`, { text });
    else await post(`${path}/lines`, { text, to }).then(() => notify("Your line is next."));
    words.value = "";
    sessionStorage.removeItem(draft);
  }

  const element = form(
    say,
    task,
    h("div.row.low", h("label.field.wide", label, words), hearer, submit("Say it")),
    patience,
  );
  const countDown = () =>
    (patience.textContent = until > now() ? `The show waits ${duration(until - now())} more.` : "");
  const timer = setInterval(countDown, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));

  /** `call` is the latest "waiting" event that this view may see. */
  function update(info, call) {
    seat = info.seats.find(({ id }) => id === info.waiting_for);
    const ownCall = seat && call?.seat === seat.id && call.data;
    element.hidden = !["running", "paused"].includes(info.status);
    element.classList.toggle("your-turn", Boolean(seat));
    label.textContent = seat ? `Your turn, as ${seat.name}` : "Add a line, as a caller";
    hearer.hidden = Boolean(seat);
    task.textContent = ownCall?.task ?? "";
    until = info.status === "running" ? ownCall?.until : null;
    countDown();
  }
  return { element, update };
}
