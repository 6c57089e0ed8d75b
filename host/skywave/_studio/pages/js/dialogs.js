// Notices, dialogs and questions.

import { h } from "./dom.js";

const NOTICE_MS = 4000;
const WARNING_MS = 10000;
const notice = document.getElementById("notice");
let timer;

export function notify(text, isWarning = false) {
  // Nothing outside an open dialog is seen or read out.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(notice);
  notice.textContent = text;
  notice.classList.toggle("warning", isWarning);
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), isWarning ? WARNING_MS : NOTICE_MS);
}

export function openDialog(label, ...children) {
  const dialog = h("dialog.panel", { "aria-label": label, onclose: () => dialog.remove() }, children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function confirm(question, yes) {
  const answer = (selector, value, label) => h(selector, { onclick: () => dialog.close(value) }, label);
  const answers = h(
    "div.row",
    answer("button.button", "", "Cancel"),
    answer("button.button.main", "yes", yes),
  );
  const dialog = openDialog(question, h("div.stack", h("p", question), answers));
  dialog.classList.add("question");
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}
