// The step that shows who and what from the lore appears in stories, and corrects it.

import { call, djPath, get } from "../api.js";
import { notify } from "../dialogs.js";
import { h } from "../dom.js";
import { chooseDj, djLinks } from "../places.js";
import { watch } from "../station.js";
import { capital, panel, select, showError, tag } from "../widgets.js";
import { inPageWords } from "../wording.js";
import { afterJob, isBusy } from "./job.js";
import { searchableList } from "./list.js";

const ROLES = ["person", "place", "faction", "threat", "ruin", "creature", "thing"];
const LEFT_OUT = "left out";
const CHOICES = [
  ["", "As Skywave finds"],
  ...ROLES.map((role) => [role, capital(role)]),
  ["gone", "Dead or gone"],
  ["none", "Leave out"],
];

const roleOf = (entry) => entry.role ?? LEFT_OUT;

export async function castStep(query, signal) {
  const dj = chooseDj(query.dj);
  let cast = [];
  let saving = Promise.resolve();

  /** Each press of an arrow key is a change, so they take turns, and each knows what the last one saved. */
  function correct({ page }, control) {
    const role = control.value || null;
    saving = saving.then(async () => {
      const entry = cast.find((each) => each.page === page);
      try {
        await call("PUT", "making/cast", { title: entry.title, was: entry.given, role });
        entry.given = role;
        notify(`Saved the role of ${page}.`);
      } catch (error) {
        control.value = entry.given ?? "";
        showError(error);
      }
    });
    refresh();
  }
  const row = (entry) =>
    h(
      "li.part",
      { "data-key": entry.page },
      h(
        "div",
        h("p", h("b", entry.page), " ", tag(roleOf(entry))),
        h("p.small.faint", entry.given ? "As you chose" : capital(entry.reason)),
      ),
      select("role", CHOICES, entry.given ?? "", {
        "data-key": `role of ${entry.page}`,
        "aria-label": `Role of ${entry.page}`,
        onchange: ({ target }) => correct(entry, target),
      }),
    );
  const groups = { names: [...ROLES, LEFT_OUT], of: roleOf };
  const list = searchableList(row, ({ page, reason }) => `${page} ${reason}`, groups);

  async function load() {
    if (isBusy("lore")) return list.show([], "Lore is still being added. The cast comes when that is done.");
    const lastChange = saving;
    await lastChange;
    const found = await get(`making/${djPath(dj.id)}/cast`);
    if (lastChange !== saving) return;
    cast = found;
    list.show(cast, `${dj.name} knows no lore, so the genre's own names stand in.`);
  }
  const refresh = watch(["station"], load, signal);
  afterJob("lore", refresh, signal);
  list.show([], "Reading the lore…");
  load().catch((error) => list.show([], inPageWords(error.message)));
  return panel(
    `${dj.name}'s cast`,
    djLinks("station", dj, { step: "cast" }),
    h("p.faint", "Stories, news and gossip are about these. Where a role is wrong, give the right one."),
    list.element,
  );
}
