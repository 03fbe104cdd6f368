// Everything that is typed lives in the form's fields, and is kept twice: in the browser at once, and on the server a
// moment later. The browser's copy outlasts a stopped server, and the server's a change of port or of browser.

import { ask } from "./api.js";
import { field, form, latest, notify } from "./dom.js";

/** @typedef {Record<string, string>} Fields */
/** @typedef {{format: number, savedAt: number, fields: Fields}} Draft */

const KEY = `banrye-draft-${document.documentElement.dataset.folder}`;
const UPLOAD_PAUSE_MS = 250;

/** @returns {Fields} */
export function fields() {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/** @returns {Draft} */
function draft() {
  return { format: 1, savedAt: Date.now(), fields: fields() };
}

const upload = latest(UPLOAD_PAUSE_MS, async () => void (await ask("draft", draft())), notify);

export function save() {
  try {
    localStorage.setItem(KEY, JSON.stringify(draft()));
  } catch {
    // The browser has no room for it, or allows none. The server's copy must do.
  }
  upload();
}

/**
 * Changes some fields as the user would, so that all who follow the form hear of it.
 * @param {Fields} changes
 */
export function change(changes) {
  fill(changes);
  form.dispatchEvent(new Event("input"));
}

/** @param {Fields} values */
function fill(values) {
  for (const [name, value] of Object.entries(values)) {
    const control = /** @type {HTMLInputElement | HTMLSelectElement | null} */ (field(name));
    if (control instanceof HTMLSelectElement && ![...control.options].some((own) => own.value === value)) {
      control.add(new Option(value, value));
    }
    if (control instanceof HTMLInputElement && control.type === "checkbox") {
      control.checked = Boolean(value);
    } else if (control) {
      control.value = value;
    }
  }
}

/** Every field with nothing in it. */
export function blank() {
  const names = [...form.querySelectorAll("[name]:not(.explorer *)")].map((control) =>
    control.getAttribute("name"),
  );
  return /** @type {Fields} */ (Object.fromEntries(names.map((name) => [name, ""])));
}

/**
 * Fills the form from the newer copy.
 * @param {() => void} replaced Called whenever another tab has changed the draft, which all tabs share.
 */
export async function restore(replaced) {
  /** @param {() => Promise<string> | string | null} read @returns {Promise<Draft | undefined>} */
  const parsed = async (read) => {
    try {
      const found = JSON.parse((await read()) ?? "");
      return found.fields ? found : undefined;
    } catch {
      return undefined;
    }
  };
  const own = await parsed(() => localStorage.getItem(KEY));
  const kept = await parsed(async () => (await ask("draft")).text());
  const newer = (own?.savedAt ?? 0) >= (kept?.savedAt ?? 0) ? own : kept;
  fill({ ...blank(), ...newer?.fields });
  addEventListener("storage", async ({ key, newValue }) => {
    if (key === KEY) {
      fill({ ...blank(), ...((await parsed(() => newValue))?.fields ?? fields()) });
      replaced();
    }
  });
}
