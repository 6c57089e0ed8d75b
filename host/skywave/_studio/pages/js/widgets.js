// The small parts that pages are made of.

import { notify } from "./dialogs.js";
import { h } from "./dom.js";
import { inPageWords } from "./wording.js";

const busy = new WeakSet();

export const showError = (error, sent = null) => notify(inPageWords(error.message, sent), true);

/** An event handler that cannot be set off twice at once, and shows its error. */
export function action(work) {
  return async (event) => {
    event.preventDefault();
    const element = event.currentTarget;
    if (busy.has(element)) return;
    const control = event.submitter ?? element;
    busy.add(element);
    control.ariaBusy = "true";
    try {
      await work(event);
    } catch (error) {
      showError(error, element.closest("form"));
    } finally {
      busy.delete(element);
      control.removeAttribute("aria-busy");
    }
  };
}

export const button = (label, work, attributes = {}) =>
  h("button.button", { type: "button", "data-key": label, onclick: action(work), ...attributes }, label);

export const submit = (label) => h("button.button.main", { "data-key": label }, label);

/** `work` gets the fields that are filled in, by name, the button that was pressed, and the form. */
export function form(work, ...children) {
  const onsubmit = action((event) => work(valuesOf(event.target), event.submitter, event.target));
  const element = h("form.stack", { onsubmit }, children);
  // The browser cannot point at a field inside a shut fold.
  const unfold = ({ target }) => target.closest("details")?.setAttribute("open", "");
  element.addEventListener("invalid", unfold, { capture: true });
  return element;
}

export function valuesOf(element) {
  const filled = [...element.elements].filter((input) => input.name && input.value.trim() && !input.disabled);
  const chosen = filled.filter((input) => input.checked || !["checkbox", "radio"].includes(input.type));
  return Object.fromEntries(
    chosen.map((input) => [input.name, input.type === "checkbox" || input.value.trim()]),
  );
}

export const field = (label, control) => h("label.field", h("span.caption", label), control);
export const wideField = (label, control) => h("label.field.wide", h("span.caption", label), control);
export const input = (name, attributes = {}) => h("input", { name, "data-key": name, ...attributes });
export const check = (name, label, attributes) =>
  h("label.check", input(name, { type: "checkbox", ...attributes }), label);

/** For model names and addresses, which a phone must not correct. */
export const exactInput = (name, attributes) =>
  input(name, { autocapitalize: "off", spellcheck: "false", ...attributes });

export const serverField = (value) =>
  wideField(
    "Model server",
    exactInput("api_base", { type: "url", value, placeholder: "The model's usual one" }),
  );

export const budgetField = (value) =>
  field(
    "Budget (US$)",
    input("budget", { type: "number", min: 0, step: "any", value, placeholder: "No limit" }),
  );

/** `options` are [value, label] pairs. */
export function select(name, options, chosen, attributes = {}) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", { name, "data-key": name, ...attributes }, options.map(option));
}

export const panel = (title, ...children) => h("section.panel.stack", title && h("h2", title), children);
export const empty = (...words) => h("p.empty", words);
export const tag = (kind, label = kind) => h("span.tag", { "data-kind": kind }, label);
export const legend = (kinds) =>
  h(
    "div.row.legend",
    kinds.map((kind) => h("span", dot(kind), ` ${kind}`)),
  );
export const dot = (kind) => h("i.dot", { "data-kind": kind });

export const readouts = (pairs) =>
  h(
    "dl.readouts",
    pairs.map(([label, value]) => h("div", h("dt.caption", label), h("dd", value))),
  );

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (number, noun) => `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
