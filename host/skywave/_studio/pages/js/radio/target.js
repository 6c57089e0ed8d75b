// What the name in the field stands for. A slip must neither make a folder nor go out on the network.

import { get } from "../api.js";
import { confirm } from "../dialogs.js";

const [FOLDER, RADIO] = ["Make the folder", "Look for a radio"];

const describe = (target) => get(`radio/target?${new URLSearchParams({ target })}`);
const asRadio = (name) => (name.includes(".") ? name : `${name}.local`);

/** Each gives the target in a form that can mean one thing only, or null if the owner thinks again. */
export async function syncTarget(target) {
  const { kind, path } = await describe(target);
  if (kind === "radio" || kind === "folder") return target;
  const question = `There is no folder ${path}. If you mean the radio's card, check the name and the reader.`;
  const answer = await confirm(question, ...(kind === "unknown name" ? [RADIO, FOLDER] : [FOLDER]));
  if (answer === RADIO) return asRadio(target);
  return answer ? path : null;
}

export async function radioTarget(target) {
  const { kind } = await describe(target);
  if (kind === "radio") return target;
  if (kind !== "unknown name")
    throw new Error(`${target} is a folder. Sync works with one, but Connect needs a radio or its port.`);
  return (await confirm(`No radio called ${target} has been used here.`, RADIO)) ? asRadio(target) : null;
}
