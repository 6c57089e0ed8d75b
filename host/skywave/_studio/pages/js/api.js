// Calls to the studio. A refusal becomes an Error that holds the studio's own words.

export const segmentPath = (dj, hour, slot) => `${hourPath(dj, hour)}/segments/${slot}`;
export const hourPath = (dj, hour) => `${djPath(dj)}/hours/${hour}`;
export const djPath = (dj) => `djs/${encodeURIComponent(dj)}`;

export async function call(method, path, body) {
  const content = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, { method, ...content }).catch(() => {
    throw new Error("The studio does not answer. Is it still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export const get = (path) => call("GET", path);
export const post = (path, body) => call("POST", path, body);
