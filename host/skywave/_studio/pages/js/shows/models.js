// A show's models, server and budget: those used last, and their correction before a resume.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { draft } from "../drafts.js";
import { budgetField, exactInput, form, serverField, wideField } from "../widgets.js";
import { showPath } from "./seats.js";

export const RESUME_FORM = "resume";

export const lastUsed = () => ({
  model: localStorage.getItem("show-model"),
  server: localStorage.getItem("show-server"),
});

export function remember(model = "", server = "") {
  localStorage.setItem("show-model", model);
  localStorage.setItem("show-server", server);
}

export async function termsOf(show) {
  const { api_base, budget } = await get(`${showPath(show.id)}/server`);
  return { server: api_base ?? "", budget };
}

/** One field for each model, however many seats it has. */
export function resumeForm({ id, seats, server, budget, job }) {
  const kept = draft(`${showPath(id)} models`);
  const models = [...new Set(seats.map((seat) => seat.model).filter(Boolean))];

  async function resume({ api_base = "", budget: limit = null, ...typed }) {
    const wanted = seats.map(({ model }) => typed[`model ${models.indexOf(model)}`] ?? "");
    const isChanged = api_base !== server || seats.some(({ model }, n) => (model ?? "") !== wanted[n]);
    const cast = { models: wanted, api_base: api_base || (server ? "" : null) };
    await post(`${showPath(id)}/resume`, { ...(isChanged && cast), budget: limit });
    if (isChanged && models.includes(lastUsed().model))
      remember(typed[`model ${models.indexOf(lastUsed().model)}`], api_base);
    kept.discard();
  }

  function modelField(model, n) {
    const names = seats.filter((seat) => seat.model === model).map((seat) => seat.name);
    const label = models.length > 1 ? `Model for ${names.join(", ")}` : "The show's model";
    return wideField(label, exactInput(`model ${n}`, { value: model, required: true }));
  }

  const fields = [models.map(modelField), serverField(server), budgetField(budget)];
  const element = form(resume, h("div.row.low", fields));
  element.id = RESUME_FORM;
  return h(
    "details",
    { open: Boolean(job) },
    h("summary", "Resume with another model, server or budget"),
    kept.keepIn(element),
  );
}
