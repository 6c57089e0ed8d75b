// Where a person speaks: a box for their seat's turn, and one for a caller's line.
//
// A box never changes its audience, whatever the show does meanwhile. One that holds words stays beside the
// next, until they are sent or discarded.

import { post, postOnce } from "../api.js";
import { notify } from "../dialogs.js";
import { h, painter } from "../dom.js";
import { draft } from "../drafts.js";
import { now } from "../station.js";
import { duration } from "../time.js";
import { button, field, form, input, select, submit, wideField } from "../widgets.js";
import { showPath } from "./seats.js";

/** The focus passes only between boxes with the same key, and so never from a whisper to the open air. */
const words = (key) => input("text", { required: true, autocomplete: "off", "data-key": key });

export function microphone(show, signal) {
  const path = showPath(show.id);
  const lineDraft = draft(`${path} line`);
  const turnDraft = (step) => draft(`${path} turn ${step}`);
  const nameOf = (id) => show.seats.find((seat) => seat.id === id).name;
  const element = h("div.stack");
  let [info, events] = [show, []];

  function turnBox({ seat, step, to, task, isOpen, patience }) {
    const kept = turnDraft(step);
    async function say({ text }, _pressed, { elements }) {
      await post(`${path}/seats/${encodeURIComponent(seat)}/answer`, { text, step });
      kept.sent(elements.text, text);
      redraw();
    }
    function discard() {
      kept.discard();
      redraw();
    }
    const hearer = to ? `, whispering to ${nameOf(to)}` : "";
    const label = `${isOpen ? "Your turn" : "A late line"}, as ${nameOf(seat)}${hearer}`;
    const box = form(
      say,
      h("p.small", { role: "status" }, isOpen ? task : "That turn is over. Your words can still be said."),
      h(
        "div.row.low",
        wideField(label, words(to ? `whisper ${step}` : "text")),
        submit("Say it"),
        !isOpen && button("Discard", discard),
      ),
      h("p.small", patience),
    );
    return h("div", { class: isOpen && "your-turn", "data-key": `turn ${step}` }, kept.keepIn(box));
  }

  function lineBox() {
    async function say({ text, to }, _pressed, { elements }) {
      await postOnce(`${path}/lines`, { text, to });
      lineDraft.sent(elements.text, text);
      notify("Your line is next.");
      redraw();
    }
    const hearers = [["", "Everyone"], ...show.seats.map(({ id, name }) => [id, `Whisper to ${name}`])];
    const fields = [wideField("Add a line, as a caller", words("text")), field("To", select("to", hearers))];
    return lineDraft.keepIn(form(say, h("div.row.low", fields, submit("Say it"))));
  }

  const paint = painter(element, ({ turns, hasLine }) => [turns.map(turnBox), hasLine && lineBox()]);

  function redraw() {
    const latest = events.findLast((event) => event.kind === "waiting" || event.step !== null);
    const calls = new Map(
      events.filter(({ kind }) => kind === "waiting").map((call) => [call.data.for, call]),
    );
    const turn = (call) => {
      const { for: step, to, task, until } = call.data;
      const isOpen = call === latest && call.seat === info.waiting_for;
      const isCounting = isOpen && info.status === "running" && until > now();
      const patience = isCounting && `The show waits ${duration(until - now())} more.`;
      return { seat: call.seat, step, to, task, isOpen, patience };
    };
    const turns = [...calls.values()]
      .map(turn)
      .filter(({ isOpen, step }) => isOpen || turnDraft(step).read().text);
    const { text, to } = lineDraft.read();
    element.hidden = !["running", "paused"].includes(info.status);
    paint({ turns, hasLine: Boolean(text || to) || !turns.some(({ isOpen }) => isOpen) });
  }

  const timer = setInterval(redraw, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));

  function update(latestInfo, seen) {
    [info, events] = [latestInfo, seen];
    redraw();
  }
  return { element, update };
}
