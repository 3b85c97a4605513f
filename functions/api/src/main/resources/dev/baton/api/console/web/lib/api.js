const TOKEN = "baton.session";
const PATIENCE_MS = 30_000;

/** A refusal, or with the status 0 a request that got no answer. */
export class Failure extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }

  /** @param {unknown} thrown */
  static of(thrown) {
    return thrown instanceof Failure ? thrown : new Failure(0, String(thrown));
  }
}

/** The session's token, which the tabs of one origin share. */
export const session = {
  token: () => localStorage.getItem(TOKEN),
  /** @param {string} token */
  begin: (token) => localStorage.setItem(TOKEN, token),
  /** @param {string} reason */
  end(reason) {
    localStorage.removeItem(TOKEN);
    dispatchEvent(new CustomEvent("baton:signed-out", { detail: reason }));
  },
  /** @param {StorageEvent} event */
  changedBy: (event) => event.key === TOKEN || event.key === null,
};

/**
 * @template T
 * @param {string} method
 * @param {string} path below /v1
 * @param {{body?: object, key?: string, token?: string}} [options]
 * @returns {Promise<T>}
 */
export async function call(method, path, { body, key, token = session.token() ?? "" } = {}) {
  const response = await fetch(`/v1${path}`, {
    method,
    headers: {
      authorization: `Bearer ${token}`,
      ...(body && { "content-type": "application/json" }),
      ...(key && { "idempotency-key": key }),
    },
    body: body ? JSON.stringify(body) : null,
    credentials: "omit",
    redirect: "error",
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Failure(0, "Baton did not answer");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;

  const message = reply?.error?.message ?? `Baton's answer (${response.status}) could not be read`;
  if (response.status === 401 && token === session.token()) session.end(message);
  throw new Failure(response.ok ? 0 : response.status, message);
}

/**
 * A tag for paths, which keeps each value within its segment.
 * @param {TemplateStringsArray} parts
 * @param {(string | number)[]} values
 */
export function url(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/**
 * Adds the parameters that have a value.
 * @param {string} path
 * @param {Record<string, string | null>} parameters
 */
export function withQuery(path, parameters) {
  const [bare = "", had] = path.split("?");
  const query = new URLSearchParams(had);
  for (const [name, value] of Object.entries(parameters)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return String(query) ? `${bare}?${query}` : bare;
}
