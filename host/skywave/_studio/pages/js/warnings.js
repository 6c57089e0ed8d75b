// What the owner should know, whichever page is open.

import { get } from "./api.js";
import { h, painter } from "./dom.js";
import { isGuest, watch } from "./station.js";
import { inPageWords } from "./wording.js";

export function warningBanner(signal) {
  const banner = h("div");
  const line = (text) => h("p.banner.warning", { role: "alert" }, inPageWords(text));
  const paint = painter(banner, (warnings) => warnings.map(line));
  const refresh = async () => paint(await get("warnings"));
  if (!isGuest()) refresh().catch(console.warn);
  // A warning goes when its cause is mended.
  watch(["journal"], () => banner.hasChildNodes() && refresh(), signal);
  return banner;
}
