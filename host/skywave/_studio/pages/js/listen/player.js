// Plays a channel by the clock, an hour's file at a time. It plays on from page to page.

import { get, hourPath } from "../api.js";
import { notify } from "../dialogs.js";
import { h } from "../dom.js";
import { findDj, now, station, watch } from "../station.js";
import { HOUR } from "../time.js";

class Player extends EventTarget {
  dj = null;
  isOn = false;
  /** The running order of the hour at the playing position. */
  order = null;
  #audio = document.body.appendChild(h("audio", { id: "speaker" }));
  /** The chosen time, or null for whatever is on air now. */
  #chosen = null;
  #loadedHour = null;

  constructor() {
    super();
    this.#audio.onended = () =>
      this.seek(Math.max(this.#loadedHour + HOUR, this.isLive ? now() : 0), this.isLive);
    // The phone's own controls, or headphones pulled out.
    this.#audio.onpause = () => this.isOn && this.#audio.paused && !this.#audio.ended && this.stop();
    this.#audio.onplay = () => this.isOn || this.#audio.paused || this.play();
    this.#audio.onerror = () => this.#fail();
    watch(["station"], () => this.#loadOrder());
    setInterval(() => this.#tick(), 250);
  }

  get isLive() {
    return this.#chosen === null;
  }

  get position() {
    return this.isOn ? this.#loadedHour + this.#audio.currentTime : (this.#chosen ?? now());
  }

  /** The start of the hour at the position, if that hour has sound. */
  get hour() {
    return this.isOn ? this.#loadedHour : this.#hourAt(this.position);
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

  tune(dj) {
    if (dj === this.dj) return;
    this.dj = dj;
    this.order = null;
    this.seek(this.isLive ? now() : this.position, this.isLive);
  }

  seek(moment, isLive = false) {
    this.#chosen = isLive ? null : moment;
    if (this.isOn) this.#start(moment);
    this.#loadOrder().catch(console.warn);
  }

  play() {
    this.#start(this.position);
    this.#announce();
  }

  stop() {
    if (!this.isLive) this.#chosen = this.position;
    this.isOn = false;
    this.#audio.pause();
    this.#announce();
  }

  #hourAt(moment) {
    const stretch = findDj(this.dj).voiced.find(([start, end]) => start <= moment && moment < end);
    return stretch ? stretch[0] + Math.floor((moment - stretch[0]) / HOUR) * HOUR : null;
  }

  #start(moment) {
    this.#loadedHour = this.#hourAt(moment);
    this.isOn = this.#loadedHour !== null;
    if (!this.isOn) return this.#audio.pause();
    // A new address each time, or the browser would reuse what it holds of the hour from before an edit.
    this.#audio.src = `api/${hourPath(this.dj, this.#loadedHour)}/sound.wav?at=${Date.now()}`;
    this.#audio.currentTime = moment - this.#loadedHour;
    this.#audio.play().catch((error) => error.name === "NotAllowedError" && this.stop());
    if (navigator.mediaSession) {
      navigator.mediaSession.metadata = new MediaMetadata({
        title: findDj(this.dj).name,
        artist: station.name,
      });
    }
  }

  async #loadOrder() {
    if (!this.dj) return;
    const { dj, hour } = this;
    if (this.order?.hour !== hour) this.order = null;
    this.#announce();
    const order = hour === null ? null : await get(hourPath(dj, hour));
    if (dj !== this.dj || hour !== this.hour) return;
    if (this.isOn && this.order && this.order.take !== order.take) this.#start(this.position);
    this.order = order;
    this.#announce();
  }

  #tick() {
    if (!this.dj) return;
    if (this.isLive && !this.isOn && (this.order?.hour ?? null) !== this.hour)
      this.#loadOrder().catch(console.warn);
    else this.#announce();
  }

  #fail() {
    if (this.isOn)
      notify("The sound broke off. Check that the studio is running and this hour is voiced.", true);
    this.stop();
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}

export const player = new Player();

export function describeItem(item) {
  const isTheDj = item.kind === "link" || (item.slot !== null && item.kind !== "show");
  return isTheDj ? `${findDj(player.dj).name} · ${item.kind}` : item.title;
}
