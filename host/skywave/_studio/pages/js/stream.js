// A stream of server-sent events that goes on from its last id, whatever interrupts it.

const RETRY_MS = 2000;

export function follow(path, { after = 0, onEvent, onState = () => {}, signal }) {
  let source;
  let retry;

  function close() {
    clearTimeout(retry);
    source?.close();
  }

  function open() {
    close();
    // A browser allows a server six connections, so tabs that nobody is looking at give theirs up.
    if (document.hidden) return;
    const address = new URL(`api/${path}`, location.href);
    address.searchParams.set("after", after);
    source = new EventSource(address);
    source.onopen = () => onState(true);
    source.onmessage = (message) => {
      after = message.lastEventId;
      onEvent(JSON.parse(message.data));
    };
    source.onerror = () => {
      onState(false);
      if (source.readyState === EventSource.CLOSED) retry = setTimeout(open, RETRY_MS);
    };
  }

  if (signal?.aborted) return;
  document.addEventListener("visibilitychange", open, { signal });
  signal?.addEventListener("abort", close);
  open();
}
