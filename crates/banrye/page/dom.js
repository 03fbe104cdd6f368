// Finding the parts of the page. The markup, and all its words, come from the server.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) {
    throw new Error(`The page has no ${selector}.`);
  }
  return /** @type {T} */ (found);
}

export const form = find("#form", HTMLFormElement);
export const words = /** @type {Record<string, string>} */ (find("#words").dataset);

/** @param {string} name */
export function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/**
 * Shows a message in its place, or hides the place if there is none.
 * @param {HTMLElement} place
 * @param {unknown} [message] A text or an error.
 */
export function say(place, message) {
  place.textContent = message instanceof Error ? message.message : String(message ?? "");
  place.hidden = !message;
}

/**
 * Shows a message that concerns the whole page, or hides the last one if there is none.
 * @param {unknown} message A text or an error.
 */
export function notify(message) {
  say(find("#notice"), message);
}

/**
 * Gives a function that does `work` after a pause, and abandons the work of its earlier calls.
 * @param {number} pause In milliseconds.
 * @param {(signal: AbortSignal) => Promise<void>} work
 * @param {(error: unknown) => void} failed
 */
export function latest(pause, work, failed) {
  let earlier = new AbortController();
  return () => {
    earlier.abort();
    const { signal } = (earlier = new AbortController());
    setTimeout(() => signal.aborted || work(signal).catch((error) => signal.aborted || failed(error)), pause);
  };
}

/**
 * Puts a text in place of all that a box holds, in a way that Ctrl+Z undoes. Typing a long text would be slow.
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 */
export function overwrite(area, text) {
  area.focus();
  area.select();
  if (
    !area.value ||
    document.activeElement !== area ||
    text.length > 50_000 ||
    !document.execCommand("insertText", false, text)
  ) {
    area.value = text;
  }
}

/**
 * Lets a file be dropped on a part of the page.
 * @param {HTMLElement} place
 * @param {(file: File) => Promise<void>} take
 * @param {(error: unknown) => void} failed
 */
export function acceptDrops(place, take, failed) {
  place.ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      place.classList.add("dropping");
    }
  };
  place.ondragleave = () => place.classList.remove("dropping");
  place.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    place.classList.remove("dropping");
    if (file) {
      event.preventDefault();
      take(file).catch(failed);
    }
  };
}
