// Review: search the coming scripts, change a selection, and voice a range of days.

import { djPath, get, post } from "../api.js";
import { confirm } from "../dialogs.js";
import { h, painter } from "../dom.js";
import { draft } from "../drafts.js";
import { jobOf, jobView } from "../making/job.js";
import { chooseDj, djLinks, place } from "../places.js";
import { engines, watch } from "../station.js";
import {
  budgetField,
  button,
  check,
  count,
  exactInput,
  field,
  form,
  input,
  panel,
  select,
  serverField,
  submit,
  valuesOf,
} from "../widgets.js";
import { results } from "./results.js";

const PAGE = 50;
const FILTERS = ["words", "kind", "writer", "first", "last", "fallback"];

const days = ({ first, last }) => [
  field("First day", input("first", { type: "date", value: first })),
  field("Last day", input("last", { type: "date", value: last })),
];

/** What is typed starts as `query` has it. The menus follow `chosen`, since their options come and go. */
function searchFields({ kinds, writers, fallbacks }, query, chosen) {
  function menu(label, name, counts) {
    const all = Object.entries({ ...(chosen[name] && { [chosen[name]]: 0 }), ...counts }).sort();
    const options = all.map(([value, number]) => [value, `${value} (${number.toLocaleString()})`]);
    return field(label, select(name, [["", "Any"], ...options], chosen[name]));
  }
  return [
    field("Words", input("words", { type: "search", maxlength: 500, value: query.words })),
    h("div.fields", menu("Kind", "kind", kinds), menu("Written by", "writer", writers)),
    h("div.fields.roomy", days(query)),
    check("fallback", `Only fallbacks, where the house writer stood in (${fallbacks.toLocaleString()})`, {
      checked: Boolean(query.fallback),
    }),
  ];
}

export async function reviewPage(query, signal) {
  const dj = chooseDj(query.dj);
  const path = `${djPath(dj.id)}/review`;
  const chosen = new Set();
  const [search, bar, list] = [h("div"), h("div.row.apart"), h("div.stack")];
  let sought = Object.fromEntries(Object.entries(query).filter(([name]) => FILTERS.includes(name)));
  let [found, shown] = [null, PAGE];

  const rewriting = form(
    () => {},
    h(
      "div.fields.roomy",
      field("Writer", exactInput("model", { placeholder: "The last run's" })),
      serverField(),
      budgetField(jobOf("review")?.budget),
    ),
  );
  async function act(action, verb) {
    if (!rewriting.reportValidity()) return;
    const places = found.places.filter((each) => chosen.has(each.join()));
    const { budget } = valuesOf(rewriting);
    const limit = action === "rewrite" ? `, with ${budget ? `a budget of $${budget}` : "no budget"}` : "";
    if (!(await confirm(`${verb} ${count(places.length, "script")}${limit}?`, verb))) return;
    await post(path, { action, places, ...valuesOf(rewriting) });
  }
  function choose(places, isOn) {
    for (const each of places) chosen[isOn ? "add" : "delete"](each.join());
    show();
  }
  const more = () => refresh((shown += 2 * PAGE));
  const paintSearch = painter(search, (counts) => form(refresh, searchFields(counts, query, sought)));
  const paintBar = painter(bar, ({ number, all }) => {
    const onchange = ({ target }) => choose(found.places, target.checked);
    const acting = (verb) => button(verb, () => act(verb.toLowerCase(), verb), { disabled: !number });
    return [
      check("all", `Select all ${all.toLocaleString()}`, {
        checked: all > 0 && number === all,
        disabled: !all,
        onchange,
      }),
      h("span.faint", `${number.toLocaleString()} selected`),
      h("div.row", ["Rewrite", "Drop", "Restore"].map(acting)),
    ];
  });
  const paintList = painter(list, (data) => results(dj, data, { choose, more }));

  function show() {
    const { kinds, writers, fallbacks, places, rows, ...counts } = found;
    // What the search no longer finds is not acted on unseen.
    const listed = new Set(places.map((each) => each.join()));
    for (const each of chosen) if (!listed.has(each)) chosen.delete(each);
    paintSearch({ kinds, writers, fallbacks });
    paintBar({ number: chosen.size, all: places.length });
    const marked = rows.map((row) => ({ ...row, isChosen: chosen.has(`${row.hour},${row.slot}`) }));
    paintList({ ...counts, rows: marked, most: places.length, words: sought.words });
  }
  async function load() {
    found = await get(`${path}?${new URLSearchParams({ ...sought, shown })}`);
    show();
  }
  function refuse(error) {
    if (error.status !== 400) throw error;
    found = {
      kinds: {},
      writers: {},
      fallbacks: 0,
      ...found,
      places: [],
      rows: [],
      found: 0,
      refusal: error.message,
    };
    show();
  }
  const refresh = watch(["journal"], () => load().catch(refuse), signal);
  search.addEventListener("input", ({ target }) => {
    [sought, shown] = [valuesOf(target.form), PAGE];
    history.replaceState(null, "", place("review", { dj: dj.id, ...sought }));
    refresh();
  });

  const voicing = form(
    (wanted) => post(`${path}/voice`, wanted).then(() => bar.scrollIntoView({ block: "center" })),
    h("div.fields.roomy", days({})),
    h(
      "div.fields",
      field("Voice", select("voice", [["", "As each hour has it"], ...engines()])),
      budgetField(),
    ),
    h("p.small.faint", "With no days, all that is to come. Hours whose sound is up to date are passed over."),
    h("div.row", submit("Voice these days")),
  );
  await load().catch(refuse);
  return [
    h(
      "div.columns",
      panel(`Find ${dj.name}'s scripts`, djLinks("review", dj), search),
      panel("Voice a range of days", draft("days to voice").keepIn(voicing)),
    ),
    panel(
      "Change a selection",
      draft("a rewrite in bulk").keepIn(rewriting),
      bar,
      jobView("review", signal, { dj: dj.id }),
      list,
    ),
  ];
}
