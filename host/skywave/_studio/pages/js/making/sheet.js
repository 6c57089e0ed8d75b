// A form that stands for one of the owner's files. It sends only what was changed, and what that was before.

import { call, get } from "../api.js";
import { confirm, notify } from "../dialogs.js";
import { h, painter } from "../dom.js";
import { draft } from "../drafts.js";
import { loadStation, watch } from "../station.js";
import { field, form, input, submit } from "../widgets.js";

const CHANGED_MEANWHILE = 409;
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** What a control's text stands for, by its data-type. */
const READERS = {
  text: (text) => text,
  optional: (text) => text || null,
  number: (text) => (!text ? null : Number.isNaN(Number(text)) ? text : Number(text)),
  lines: (text) =>
    text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
};

export const valueOf = (control) =>
  control.type === "checkbox"
    ? control.checked
    : READERS[control.dataset.type ?? "text"](control.value.trim());

export const line = (label, name, values, attributes = {}) =>
  field(label, input(name, { value: values[name], ...attributes }));

/** A list has an item on each line. */
export function prose(label, name, values, attributes = {}) {
  const isList = Array.isArray(values[name]);
  const all = { name, "data-key": name, rows: 3, "data-type": isList && "lines", ...attributes };
  return field(label, h("textarea", all, isList ? values[name].join("\n") : values[name]));
}

/** `draw` is given the file's values, and returns the fields. */
export async function openSheet(path, draw, signal) {
  const kept = draft(path);
  const before = {
    read: () => JSON.parse(sessionStorage.getItem(`${path} as it was`)) ?? {},
    note: (name) =>
      sessionStorage.setItem(`${path} as it was`, JSON.stringify({ ...before.read(), [name]: values[name] })),
  };
  const element = h("div");
  const paint = painter(element, (shown) =>
    kept.keepIn(form(save, draw(shown), h("div.row", submit("Save")))),
  );
  const refresh = async () => paint((values = await get(path)));
  let values;

  /** Asks about each field that somebody else changed too. False if the owner cancels. */
  async function settle(changes, sent) {
    await refresh();
    for (const [name, { was, value }] of Object.entries(changes)) {
      if (same(values[name], was) || same(values[name], value)) continue;
      const label = sent.elements[name].labels[0].firstChild.textContent || name;
      const theirs = [values[name] ?? ""].flat().join("; ").slice(0, 300);
      const answer = await confirm(
        `“${label}” was changed meanwhile, to “${theirs}”.`,
        "Use mine",
        "Keep that",
      );
      if (!answer) return false;
      if (answer === "Use mine") before.note(name);
      else forget(sent, name);
    }
    return true;
  }

  function forget(sent, name) {
    kept.discard(name);
    sent.reset();
    kept.keepIn(sent);
  }

  async function save(_filled, _pressed, sent) {
    const typed = Object.entries(kept.read()).filter(([name]) => sent.elements[name]);
    const all = typed.map(([name]) => [
      name,
      { was: before.read()[name], value: valueOf(sent.elements[name]) },
    ]);
    const changes = Object.fromEntries(all.filter(([, { was, value }]) => !same(was, value)));
    try {
      await call("PATCH", path, changes);
    } catch (error) {
      if (error.status !== CHANGED_MEANWHILE) throw error;
      return (await settle(changes, sent)) && save(null, null, sent);
    }
    await loadStation();
    await refresh();
    for (const [name, text] of typed) if (kept.read()[name] === text) forget(sent, name);
    notify("Saved.");
  }

  /** Saves these values, and leaves whatever else is typed in the form. */
  async function change(wanted) {
    const changes = Object.entries(wanted).map(([name, value]) => [name, { was: values[name], value }]);
    await call("PATCH", path, Object.fromEntries(changes));
    await loadStation();
    await refresh();
    for (const name of Object.keys(wanted)) forget(element.querySelector("form"), name);
  }

  element.addEventListener("input", ({ target }) => target.name in kept.read() || before.note(target.name), {
    capture: true,
  });
  await refresh();
  watch(["station"], refresh, signal);
  return { element, change };
}
