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
  function onclose() {
    if (dialog.contains(notice)) document.body.append(notice);
    dialog.remove();
  }
  const dialog = h("dialog.panel", { "aria-label": label, onclose }, children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** `answers` are labels, the likeliest last. It gives the one chosen, or "" for Cancel. */
export function confirm(question, ...answers) {
  const answer = (label, value, isMain) =>
    h("button.button", { class: isMain && "main", onclick: () => dialog.close(value) }, label);
  const buttons = answers.map((label) => answer(label, label, label === answers.at(-1)));
  const row = h("div.row", answer("Cancel", ""), buttons);
  const dialog = openDialog(question, h("div.stack", h("p", question), row));
  dialog.classList.add("question");
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}
