// Starts the studio, and shows the page that the address names.

import { LOST, RETRY_MS } from "./api.js";
import { fill, h, painter } from "./dom.js";
import { generatePage } from "./generate/page.js";
import { nowPlayingBanner } from "./listen/banner.js";
import { showOnLockScreen } from "./listen/lockscreen.js";
import { listenPage } from "./listen/page.js";
import { hasBroadcast, stationPage } from "./making/page.js";
import { radioPage } from "./radio/page.js";
import { reviewPage } from "./review/page.js";
import { schedulePage } from "./schedule/page.js";
import { resumeBanner } from "./shows/banner.js";
import { showsPage } from "./shows/page.js";
import { connect, isGuest, station, watch } from "./station.js";
import { warningBanner } from "./warnings.js";
import { capital, empty, panel } from "./widgets.js";
import { inPageWords } from "./wording.js";
import { worldPage } from "./world/page.js";

// A page is given its query, and a signal that fires when it is left. It returns its elements.
const PAGES = {
  listen: listenPage,
  schedule: schedulePage,
  world: worldPage,
  generate: generatePage,
  shows: showsPage,
  radio: radioPage,
  station: stationPage,
  review: reviewPage,
};
const OWNER_ONLY = ["generate", "radio", "station", "review"];
/** Pages with no key of their own, and the key that they are under. */
const UNDER = { review: "schedule" };

const byId = (id) => document.getElementById(id);
const trouble = (error) => panel(null, empty(inPageWords(error.message)));
const paintConnection = painter(byId("connection"), (words) => words);
let visit = new AbortController();

async function showPage() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const names = Object.keys(PAGES).filter((name) => !isGuest() || !OWNER_ONLY.includes(name));
  const [wanted, query] = location.hash.slice(2).split("?");
  const name = names.includes(wanted) ? wanted : isGuest() || hasBroadcast() ? "listen" : "station";
  const current = UNDER[name] ?? name;
  const key = (page) =>
    h(
      "a",
      { href: `#/${page}`, "data-key": page, "aria-current": page === current && "page" },
      capital(page),
    );
  fill(byId("keys"), names.filter((page) => !UNDER[page]).map(key));
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();

  function tryAgain(error) {
    if (error.status === LOST) setTimeout(() => signal.aborted || showPage(), RETRY_MS);
    return trouble(error);
  }
  const content = await PAGES[name](Object.fromEntries(new URLSearchParams(query)), signal).catch(tryAgain);
  if (signal.aborted) return;
  if (byId("page").dataset.name !== name) scrollTo(0, 0);
  byId("page").dataset.name = name;
  document.title = `${capital(name)} · ${station.name}`;
  fill(byId("page"), h("div.stack", content));
  fill(
    byId("banners"),
    warningBanner(signal),
    name !== "listen" && nowPlayingBanner(signal),
    name !== "shows" && resumeBanner(signal),
  );
}

function showConnection(isLive) {
  byId("lamp").classList.toggle("lit", isLive);
  paintConnection(!isLive ? "Reconnecting" : isGuest() ? "Studio · guest" : "Studio");
}

try {
  await connect(showConnection);
  watch(["station"], () => (byId("name").textContent = station.name))();
  showOnLockScreen();
  addEventListener("hashchange", showPage);
  await showPage();
} catch (error) {
  fill(byId("page"), trouble(error));
}
