// The studio's events, from the last one seen, whatever interrupts them.
//
// A browser allows a server six connections, so all its windows share one. The window that claimed it last
// holds it and tells the others. One that hears nothing, or finds that it has missed something, claims it.

const BEAT_MS = 1000;
const SILENCE_MS = 4000;

export function follow({ after, onEvent, onState }) {
  const windows = new BroadcastChannel("events");
  let source = null;
  let claimedAt = 0;
  let timer;

  function take({ to, event, isLive }) {
    after = to;
    onState(isLive);
    if (event) onEvent(event);
  }

  function tell(event = null, to = after) {
    const news = { claimedAt, from: after, to, event, isLive: source.readyState === EventSource.OPEN };
    windows.postMessage(news);
    take(news);
  }

  function letGo() {
    clearInterval(timer);
    source?.close();
    source = null;
  }

  function claim() {
    letGo();
    // A hidden window may be put to sleep at any time.
    if (document.hidden) return;
    claimedAt = Date.now() + Math.random();
    source = new EventSource(`api/events?after=${after}`);
    source.onopen = source.onerror = () => tell();
    source.onmessage = (message) => tell(JSON.parse(message.data), Number(message.lastEventId));
    timer = setInterval(beat, BEAT_MS);
    // The others let go now, since they may hold the very connections that this one waits for.
    windows.postMessage({ claimedAt });
  }

  function beat() {
    if (source.readyState === EventSource.CLOSED) claim();
    else tell();
  }

  windows.onmessage = ({ data: news }) => {
    if (source && (news.isLeaving || news.claimedAt < claimedAt)) return;
    if (news.isLeaving || news.from > after) return claim();
    letGo();
    timer = setInterval(claim, SILENCE_MS);
    if ("to" in news) take(news);
  };
  document.addEventListener("visibilitychange", () => {
    if (source && document.hidden) windows.postMessage({ isLeaving: true });
    claim();
  });
  claim();
}
