// What is typed and not yet sent. It outlasts a redraw, a closed dialog, another page and a reload.
// Each window has its own, so that one cannot change or send another's.

const stateOf = (control) => (control.type === "checkbox" ? "checked" : "value");
const isKept = (control) => control.name && !["password", "file", "radio"].includes(control.type);

/** The draft of this name: the fields of a form that were changed. */
export function draft(name) {
  const key = `draft of ${name}`;
  const read = () => JSON.parse(sessionStorage.getItem(key)) ?? {};
  const write = (values) => sessionStorage.setItem(key, JSON.stringify(values));

  /** With no names, all of it. What the form shows is left to the caller. */
  function discard(...names) {
    if (!names.length) return sessionStorage.removeItem(key);
    write(Object.fromEntries(Object.entries(read()).filter(([field]) => !names.includes(field))));
  }

  /** Puts the draft into a newly drawn form, and keeps what is typed there. Returns the form. */
  function keepIn(form) {
    const values = read();
    for (const control of [...form.elements].filter((each) => isKept(each) && each.name in values)) {
      // What is now saved is a draft no more, and must not hide a later change.
      if (control[stateOf(control)] === values[control.name]) discard(control.name);
      else control[stateOf(control)] = values[control.name];
    }
    form.dataset.key = key;
    form.addEventListener("input", ({ target }) => {
      if (isKept(target)) write({ ...read(), [target.name]: target[stateOf(target)] });
    });
    return form;
  }

  /** After sending: empties a field, unless more was typed into it meanwhile. */
  function sent(control, text) {
    if (control.value.trim() !== text) return;
    control.value = "";
    discard(control.name);
  }

  return { read, discard, keepIn, sent };
}
