// The step in which a model drafts the world, and the owner reads it over.

import { djPath, get, post } from "../api.js";
import { h } from "../dom.js";
import { draft } from "../drafts.js";
import { chooseDj, djLinks } from "../places.js";
import { station } from "../station.js";
import {
  budgetField,
  capital,
  exactInput,
  field,
  form,
  input,
  panel,
  select,
  serverField,
  submit,
} from "../widgets.js";
import { draftedRow, wordsOf } from "./drafted.js";
import { afterJob, jobOf, jobView } from "./job.js";
import { searchableList } from "./list.js";

function order(dj, tables) {
  const start = ({ table, ...flags }, pressed) =>
    post(`making/${djPath(dj.id)}/draft`, {
      ...flags,
      tables: table ? [table] : [],
      dry_run: pressed?.value === "estimate",
    });
  const { model } = station.defaults;
  const needed = {
    required: model === "house",
    placeholder: model === "house" ? "Such as ollama_chat/qwen3:8b" : model,
  };
  const element = form(
    start,
    h("div.fields.roomy", field("Writer", exactInput("model", needed)), serverField()),
    h(
      "div.fields",
      field("Days on air", input("days", { type: "number", min: 0, step: "any", placeholder: 14 })),
      field(
        "What to draft",
        select("table", [["", "Everything"], ...tables.map((name) => [name, capital(name)])]),
      ),
      budgetField(jobOf("draft")?.budget),
    ),
    h("div.row", submit("Draft"), h("button.button", { value: "estimate" }, "Estimate first")),
  );
  return draft("the world's draft").keepIn(element);
}

export async function draftingStep(query, signal) {
  const dj = chooseDj(query.dj);
  const { tables, items } = await get("making/drafted");
  const groups = { names: tables, of: (item) => item.table };
  const list = searchableList((item) => draftedRow(item, refresh), wordsOf, groups);
  const show = (all) => list.show(all, "Nothing is drafted yet.");
  const refresh = async () => show((await get("making/drafted")).items);

  show(items);
  afterJob("draft", refresh, signal);
  const lead =
    "A model can write news, plots, sponsors and more from your lore. You pay for it once, and the house writer " +
    "then airs it for nothing. The station also runs without.";
  return [
    panel(
      `Draft ${dj.name}'s world`,
      djLinks("station", dj, { step: "drafts" }),
      h("p.faint", lead),
      order(dj, tables),
      jobView("draft", signal, { dj: dj.id }),
    ),
    panel("What was drafted", list.element),
  ];
}
