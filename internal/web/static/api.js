export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} route
 * @param {object} [body] A file, or anything else as JSON.
 * @param {string} [method]
 * @returns {Promise<any>}
 */
export async function api(route, body, method = body ? "POST" : "GET") {
  const response = await fetch(`api/${route}`, { method, body: body instanceof Blob ? body : JSON.stringify(body) }).catch(() => {
    throw new Error("The server does not answer. Start pitwall serve again: no race is lost.");
  });
  const result = await response.json();
  if (!response.ok) throw new Refusal(result.error, response.status);
  return result;
}
