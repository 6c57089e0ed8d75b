// One script in several voices, and the choice of one.

import { djPath, post } from "../api.js";
import { notify } from "../dialogs.js";
import { h } from "../dom.js";
import { draft } from "../drafts.js";
import { player } from "../listen/player.js";
import { engines, station } from "../station.js";
import { budgetField, button, exactInput, field, form, input, panel, select, submit } from "../widgets.js";
import { jobView } from "./job.js";

function playAlone({ target }) {
  player.stop();
  for (const other of document.querySelectorAll(".take audio")) if (other !== target) other.pause();
}

export function auditionPanel(dj, sheet, signal) {
  async function choose({ engine, voice, pace }) {
    await sheet.change({ [`voice.${engine}`]: voice, "voice.pace": pace });
    const unused =
      engine !== station.defaults.voice && ` To hear it on air, make ${engine} the speech engine in Basics.`;
    notify(`Saved. The voice is ${voice}.${unused || ""}`, Boolean(unused));
  }
  const row = (take) =>
    h(
      "li.take",
      { "data-key": take.file },
      h("b", take.voice),
      h("audio", {
        src: `api/making/auditions/${encodeURIComponent(take.file)}?made=${take.made}`,
        controls: true,
        preload: "none",
        "aria-label": take.voice,
        onplay: playAlone,
      }),
      button("Use", () => choose(take), { "aria-label": `Use ${take.voice}` }),
    );
  const order = form(
    (wanted) => post(`making/${djPath(dj)}/audition`, wanted),
    field("What to say", input("text", { maxlength: 1000, placeholder: "A greeting" })),
    h(
      "div.fields",
      field("Engine", select("voice", engines(), station.defaults.voice)),
      field("Voices", exactInput("names", { placeholder: "A selection" })),
      field(
        "At pace",
        input("pace", { type: "number", min: 0.5, max: 2, step: "any", placeholder: "The DJ's" }),
      ),
      budgetField(),
    ),
    h("div.row", submit("Audition")),
  );
  return panel(
    "Audition voices",
    draft("an audition").keepIn(order),
    jobView("audition", signal, { dj, more: ({ takes = [] }) => h("ul.ruled", takes.map(row)) }),
  );
}
