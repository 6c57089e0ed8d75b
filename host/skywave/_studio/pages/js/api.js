// Calls to the studio. A refusal becomes an Error with the studio's own words, and its `status`.

/** The status of a call that got no reply. It may or may not have been carried out. */
export const LOST = 0;
export const RETRY_MS = 2000;

export const segmentPath = (dj, hour, slot) => `${hourPath(dj, hour)}/segments/${slot}`;
export const hourPath = (dj, hour) => `${djPath(dj)}/hours/${hour}`;
export const djPath = (dj) => `djs/${encodeURIComponent(dj)}`;

const refusal = (words, status) => Object.assign(new Error(words), { status });

function lost() {
  throw refusal("The studio does not answer. Is it still running?", LOST);
}

export async function call(method, path, body, headers = {}) {
  const content = body && {
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
  };
  const response = await fetch(`api/${path}`, { method, ...content }).catch(lost);
  const text = await response.text().catch(lost);
  if (!response.ok) throw refusal(text, response.status);
  return JSON.parse(text);
}

export const get = (path) => call("GET", path);
export const post = (path, body) => call("POST", path, body);

/** For what must not happen twice. Until it succeeds, the same request goes under the same key. */
export async function postOnce(path, body) {
  const name = `attempt at ${path} ${JSON.stringify(body)}`;
  const key = sessionStorage.getItem(name) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  sessionStorage.setItem(name, key);
  const reply = await call("POST", path, body, { "Idempotency-Key": key });
  sessionStorage.removeItem(name);
  return reply;
}
