/** A call that failed. `message` is fit to show, and `status` is 0 if the server was not reached. */
export class ApiError extends Error {
  /** @param {number} status @param {any} body */
  constructor(status, body) {
    const fallback = status
      ? `The server could not do that (error ${status}). Try again.`
      : "The server cannot be reached. Check your connection and try again.";
    super(typeof body?.detail === "string" ? body.detail : fallback);
    this.status = status;
    this.detail = this.message;
    this.body = body;
  }
}

/**
 * Calls the server and returns its JSON. `path` is relative to the page's base, as in "api/join".
 * With a `body` (JSON, or FormData) the method is POST unless given.
 * @param {string} path
 * @param {{method?: string, body?: any, signal?: AbortSignal}} [request]
 * @returns {Promise<any>}
 */
export async function api(path, { body, method = body === undefined ? "GET" : "POST", signal } = {}) {
  const json = body !== undefined && !(body instanceof FormData);
  const response = await fetch(path, {
    method,
    signal,
    headers: { Accept: "application/json", ...(json && { "Content-Type": "application/json" }) },
    body: json ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new ApiError(0, null);
  });
  const reply = await response.json().catch(() => undefined);
  if (!response.ok) throw new ApiError(response.status, reply);
  // A body cut short, or a captive portal's page, must not pass for a reply.
  if (reply === undefined && response.status !== 204) throw new ApiError(0, null);
  return reply;
}
