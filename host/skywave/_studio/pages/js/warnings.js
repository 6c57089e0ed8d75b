// What the owner should know, whichever page is open.

import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { isGuest } from "./station.js";
import { inPageWords } from "./wording.js";

export function warningBanner() {
  const banner = h("div");
  const line = (text) => h("p.banner.warning", { role: "alert" }, inPageWords(text));
  if (!isGuest()) get("warnings").then((warnings) => fill(banner, warnings.map(line)), console.warn);
  return banner;
}
