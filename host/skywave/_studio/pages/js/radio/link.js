// The radio that the page is connected to, for as long as it answers.

import { get, post } from "../api.js";
import { now, topics } from "../station.js";

const LOOK_MS = 5000;
const BUSY = 409;

/** `onChange` is given `{status, at}` while connected, `{gone}` once the radio has vanished, or else `{}`. */
export function radioLink(onChange, signal) {
  let radio = null;
  let wanted = null;
  let sending = null;

  function drop(state = {}) {
    radio = wanted = null;
    onChange(state);
  }

  async function look() {
    const asked = radio;
    if (!asked || sending || document.hidden || topics["job:sync"]?.state === "running") return;
    const { present } = await get(`radio/presence?${new URLSearchParams({ target: asked.target })}`);
    if (!present && asked === radio) drop({ gone: asked.target });
  }

  async function sendWhatIsWanted() {
    while (wanted) {
      const [asked, change] = [radio, wanted];
      wanted = null;
      try {
        const status = await post("radio/control", { ...asked, ...change });
        // An answer that is out of date already would turn back the control in the owner's hand.
        if (!wanted && asked === radio) onChange({ status, at: now() });
      } catch (error) {
        if (asked !== radio) continue;
        if (error.status === BUSY) wanted = null;
        else drop({ gone: asked.target });
        throw error;
      }
    }
  }

  /** Changes made while one is on its way go together after it, so none is lost. */
  function control(change = {}) {
    if (!radio) return null;
    wanted = { ...wanted, ...change };
    return (sending ??= sendWhatIsWanted().finally(() => (sending = null)));
  }

  function connect(target, key) {
    radio = { target, key };
    return control();
  }

  const timer = setInterval(() => look().catch(console.warn), LOOK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return { connect, control, drop };
}
