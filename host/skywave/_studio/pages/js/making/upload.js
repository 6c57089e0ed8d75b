// Sending files. An upload goes on while other pages are open.

import { LOST } from "../api.js";
import { h, painter } from "../dom.js";
import { meter } from "../progress.js";
import { button, count, showError } from "../widgets.js";
import { isBusy } from "./job.js";

const MOST_NAMED = 5;
const changes = new EventTarget();
/** By shelf: the upload that is going on, and what was left out of the last. */
const states = { lore: {}, music: {}, card: {} };

const nameOf = (file) => file.webkitRelativePath || file.name;
const size = (bytes) => (bytes >= 1e9 ? `${bytes / 1e9} GB` : `${bytes / 1e6} MB`);

addEventListener("beforeunload", (event) => {
  if (Object.values(states).some((state) => state.step)) event.preventDefault();
});

function update(shelf, state) {
  Object.assign(states[shelf], state);
  changes.dispatchEvent(new Event(shelf));
}

/** Unlike fetch, this tells how much has gone. */
function put(path, file, onProgress, signal) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onloadend = () => {
      signal.removeEventListener("abort", abort);
      if (request.status === 200) return resolve(JSON.parse(request.responseText));
      const lost = `${file.name} could not be sent. Check that it opens, and that the studio is still running.`;
      reject(Object.assign(new Error(request.responseText || lost), { status: request.status || LOST }));
    };
    signal.addEventListener("abort", abort);
    request.open("PUT", `api/${path}`);
    request.send(file);
  });
}

/** The files that may be sent, and why the others may not. A folder's hidden files go unmentioned. */
function sift(files, limits) {
  const [fit, large, other] = [[], [], []];
  for (const file of files.filter((each) => !/\/\./.test(nameOf(each)))) {
    const limit = limits.find(({ suffixes }) =>
      suffixes.some((end) => file.name.toLowerCase().endsWith(end)),
    );
    if (!limit) other.push(file.name);
    else if (file.size <= limit.most_bytes) fit.push(file);
    else large.push(`${file.name} is too large: ${limit.what} may have ${size(limit.most_bytes)}.`);
  }
  const some = `${other.slice(0, MOST_NAMED).join(", ")}${other.length > MOST_NAMED ? " and more" : ""}`;
  const passed = other.length ? [`Passed over ${count(other.length, "file")} of other kinds: ${some}.`] : [];
  return { fit, refusals: [...large, ...passed] };
}

/** Returns the studio's replies, or none if it was stopped. */
async function send(shelf, files, limits, pathOf) {
  const { fit, refusals } = sift(files, limits);
  const [stopper, began, replies] = [new AbortController(), Date.now(), []];
  const total = fit.reduce((sum, file) => sum + file.size, 0);
  const label = `Sending ${count(fit.length, "file")}`;
  let sent = 0;
  function show(loaded) {
    const rate = (1000 * (sent + loaded)) / Math.max(Date.now() - began, 1000);
    update(shelf, { step: { label, unit: "bytes", total, done: sent + loaded, rate } });
  }
  update(shelf, { refusals, stop: () => stopper.abort() });
  try {
    for (const file of fit) {
      show(0);
      replies.push(await put(pathOf(nameOf(file)), file, show, stopper.signal));
      sent += file.size;
    }
    return replies;
  } catch (error) {
    if (!stopper.signal.aborted) showError(error);
    return [];
  } finally {
    update(shelf, { step: null });
  }
}

/**
 * Buttons that choose files, the limits on them, and the upload's progress. `pickers` are the attributes of a
 * file input, by its button's label. `address()` gives the path for each name; `then` gets the replies.
 */
export function uploader(shelf, limits, { pickers, address, then }, signal) {
  async function onchange({ target }) {
    const files = [...target.files];
    target.value = "";
    await then(await send(shelf, files, limits, address())).catch(showError);
  }
  function pick({ target }) {
    if (isBusy(shelf)) throw new Error("The last change is still being made. Wait for it, or press Stop.");
    target.nextElementSibling.click();
  }
  const picker = ([label, attributes], at) => [
    button(label, pick, {
      class: !at && "main",
      disabled: Boolean(states[shelf].step),
    }),
    h("input", { type: "file", hidden: true, accept, onchange, ...attributes }),
  ];
  const accept = limits.flatMap((limit) => limit.suffixes).join();
  const stated = ({ what, suffixes, most_bytes }) =>
    h("li", `Up to ${size(most_bytes)} for ${what} `, h("span.faint", `(${suffixes.join(" ")})`));
  const element = h("div.stack");
  const paint = painter(element, ({ step, refusals = [] }) => [
    h(
      "div.row",
      Object.entries(pickers).map(picker),
      step && button("Stop sending", () => states[shelf].stop()),
    ),
    h("ul.small", limits.map(stated)),
    step && meter(step),
    refusals.length > 0 &&
      h(
        "ul.slip.small.warning",
        { role: "alert" },
        refusals.map((text) => h("li", text)),
      ),
  ]);
  changes.addEventListener(shelf, () => paint(states[shelf]), { signal });
  paint(states[shelf]);
  return element;
}
