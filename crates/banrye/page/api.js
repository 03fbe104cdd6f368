// Asking the server. Paths are relative, so each begins with the secret in the page's own address.

import { notify, words } from "./dom.js";

/**
 * A GET, or with a `body` a POST. A refusal is thrown as an error with the server's words.
 * @param {string} path
 * @param {Blob | object} [body]
 * @param {AbortSignal} [signal]
 */
export async function ask(path, body, signal) {
  const address = new URL(path, location.href);
  address.searchParams.set("lang", document.documentElement.lang);
  const posted = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  const response = await fetch(address, { ...posted, signal }).catch(() => undefined);
  signal?.throwIfAborted();
  // After a restart the port may answer again, but not to this secret.
  const isGone = !response || response.status === 403;
  notify(isGone ? words.offline : "");
  if (isGone || !response.ok) {
    throw new Error(isGone ? words.offline : await response.text());
  }
  return response;
}

/**
 * The text of a dropped file, however it was saved, and the language that its name gives.
 * @param {File} file
 * @returns {Promise<{text: string, language: string | null}>}
 */
export async function decode(file) {
  return (await ask(`decode?text=${encodeURIComponent(file.name)}`, file)).json();
}
