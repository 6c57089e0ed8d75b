// Plays a channel: its stream for what is on now, and an hour's file at a time for any other moment.
// It plays on from page to page.

import { get, hourPath } from "../api.js";
import { notify } from "../dialogs.js";
import { h } from "../dom.js";
import { findDj, now, watch } from "../station.js";
import { HOUR, topOfHour } from "../time.js";

const RETRY_SECONDS = 2;
/** A stream that is this far from the clock is joined afresh. */
const ADRIFT_SECONDS = 15;
/** A phone shows its controls only while the sound is loaded, so their pause keeps it for a while. */
const HELD_SECONDS = 300;

class Player extends EventTarget {
  dj = null;
  isOn = false;
  /** What is on the air in the hour at the playing position. */
  order = null;
  #audio = document.body.appendChild(h("audio", { id: "speaker" }));
  /** The chosen time, or null for whatever is on air now. */
  #chosen = null;
  /** The moment at which the loaded sound begins. */
  #origin = null;
  #release;
  #loadOrder = watch(["station"], () => this.#fetchOrder());
  #asked = {};

  constructor() {
    super();
    // Nothing may be awaited before the next hour starts, or a locked phone would suspend the page.
    this.#audio.onended = () => this.isLive || this.seek(this.#origin + HOUR);
    // The phone's own controls, or headphones pulled out.
    this.#audio.onpause = () => this.isOn && this.#audio.paused && !this.#isBroken && this.stop(true);
    this.#audio.onplay = () => this.isOn || this.#audio.paused || this.play();
    this.#audio.onerror = () => this.isLive || this.#fail();
    // A station with nothing voiced has no music until its stream starts.
    this.#audio.onplaying = () => this.order?.items.length === 0 && this.#loadOrder();
    this.#audio.ontimeupdate = () => this.#tick();
    setInterval(() => this.#tick(), 250);
  }

  get isLive() {
    return this.#chosen === null;
  }

  get position() {
    return this.isOn ? this.#origin + this.#audio.currentTime : (this.#chosen ?? now());
  }

  /** The start of the hour at the position. */
  get hour() {
    return this.isOn && !this.isLive ? this.#origin : this.#hourAt(this.position);
  }

  get item() {
    return this.order?.items.findLast((item) => this.order.hour + item.start <= this.position + 0.01);
  }

  get volume() {
    return this.#audio.volume;
  }

  set volume(share) {
    this.#audio.volume = share;
  }

  get #isBroken() {
    return this.#audio.ended || this.#audio.error;
  }

  tune(dj) {
    if (dj === this.dj) return;
    this.dj = dj;
    this.order = null;
    this.seek(this.position, this.isLive);
  }

  seek(moment, isLive = false) {
    this.#chosen = isLive ? null : moment;
    if (this.isOn) this.#start(moment);
    this.#tick();
  }

  /** To the start of the next item, or of the one before. */
  skip(step) {
    const { order, item } = this;
    if (!item) return;
    const next = order.items[order.items.indexOf(item) + step];
    this.seek(order.hour + (next?.start ?? (step > 0 ? HOUR : -1)));
  }

  play() {
    this.#start(this.position);
    this.#tick();
  }

  stop(isHeld = false) {
    if (!this.isLive) this.#chosen = this.position;
    this.isOn = false;
    this.#audio.pause();
    // A paused stream goes on downloading, and would keep the studio's encoder running.
    const release = () => (this.#audio.removeAttribute("src"), this.#audio.load());
    clearTimeout(this.#release);
    if (this.isLive) this.#release = setTimeout(release, isHeld ? HELD_SECONDS * 1000 : 0);
    this.#tick();
  }

  #hourAt(moment) {
    const stretch = findDj(this.dj).voiced.find(([start, end]) => start <= moment && moment < end);
    return stretch ? stretch[0] + Math.floor((moment - stretch[0]) / HOUR) * HOUR : topOfHour(moment);
  }

  #start(moment) {
    clearTimeout(this.#release);
    this.isOn = true;
    this.#origin = this.isLive ? now() : this.#hourAt(moment);
    const path = this.isLive
      ? `stream/${encodeURIComponent(this.dj)}.mp3`
      : `api/${hourPath(this.dj, this.#origin)}/air.wav`;
    // A new address each time, or the browser would reuse what it holds from earlier.
    this.#audio.src = `${path}?at=${Date.now()}`;
    if (!this.isLive) this.#audio.currentTime = moment - this.#origin;
    this.#audio.play().catch((error) => error.name === "NotAllowedError" && this.stop());
  }

  async #fetchOrder() {
    if (!this.dj) return;
    const { dj, hour } = this;
    const order = await get(`${hourPath(dj, hour)}/air`);
    if (dj !== this.dj || hour !== this.hour) return;
    const hasChanged = this.order?.hour === hour && this.order.take !== order.take;
    this.order = order;
    // The stream takes up changes by itself, without a break.
    if (hasChanged && this.isOn && !this.isLive) this.#start(this.position);
    this.#tick();
  }

  #tick() {
    if (!this.dj) return;
    const behind = Math.abs(now() - this.position);
    if (this.isOn && this.isLive && behind > (this.#isBroken ? RETRY_SECONDS : ADRIFT_SECONDS)) this.#start();
    const { dj, hour } = this;
    if (this.order?.hour !== hour) this.order = null;
    const isOverdue = !this.order && Date.now() - this.#asked.at > 2 * RETRY_SECONDS * 1000;
    if (dj !== this.#asked.dj || hour !== this.#asked.hour || isOverdue) {
      this.#asked = { dj, hour, at: Date.now() };
      this.#loadOrder();
    }
    this.dispatchEvent(new Event("change"));
  }

  #fail() {
    if (this.isOn) notify("The sound broke off. Check that the studio is running.", true);
    this.stop();
  }
}

export const player = new Player();

const REMARKS = { live: "", rerun: " (rerun)", filler: " (filler music)" };

export function describeItem(item) {
  const isTheDj = item.text && item.kind !== "show";
  return (isTheDj ? `${item.speaker} · ${item.kind}` : item.title) + REMARKS[item.role];
}
