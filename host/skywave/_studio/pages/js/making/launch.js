// The last step: the doctor's findings, and the first hour.

import { djPath, post } from "../api.js";
import { h } from "../dom.js";
import { draft } from "../drafts.js";
import { chooseDj, djLinks, place } from "../places.js";
import { station } from "../station.js";
import { budgetField, button, form, panel, submit, tag } from "../widgets.js";
import { inPageWords } from "../wording.js";
import { jobView } from "./job.js";

const LEVELS = { ok: "confirmed", note: "paused", fault: "failed" };

const finding = ({ subject, level, text, fix }) =>
  h(
    "li.finding",
    tag(LEVELS[level], level),
    h("span.caption", subject),
    h("div", h("p", inPageWords(text)), h("p.small.faint", inPageWords(fix))),
  );

export async function launchStep(query, signal) {
  const dj = chooseDj(query.dj);
  async function start(flags) {
    await post(`${djPath(dj.id)}/run`, { hours: 1, ...flags });
    location.hash = place("generate", { dj: dj.id });
  }
  const which = dj.end ? "next" : "first";
  const { model, voice } = station.defaults;
  const order = form(start, h("div.row.low", budgetField(), submit(`Make the ${which} hour`)));
  return [
    panel(
      "Check the station",
      h(
        "p.faint",
        "The doctor tries the disk, the lore, the music, each voice and the writer, who is asked to say hello.",
      ),
      h(
        "div.row",
        button("Run the checks", () => post("making/doctor")),
      ),
      jobView("doctor", signal, { more: ({ findings = [] }) => h("ul.ruled", findings.map(finding)) }),
    ),
    panel(
      "Go on air",
      djLinks("station", dj, { step: "air" }),
      h(
        "p.faint",
        `An hour of ${dj.name}, written by ${model} and voiced by ${voice}. Follow it on the Generate page.`,
      ),
      draft("the first hour").keepIn(order),
    ),
  ];
}
