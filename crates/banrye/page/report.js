// Brings a report's markup to life: its copy buttons, and the colours of its source.

import { highlighted } from "./highlight.js";

const COPIED_SHOWN_MS = 1500;

/**
 * @param {Element} report
 * @param {(part: string) => Promise<string>} whole Gives the whole of the "input" or of the "call".
 */
export function enliven(report, whole) {
  for (const button of report.querySelectorAll("button")) {
    const [{ copy, done = "" }, label] = [button.dataset, button.textContent];
    if (copy) {
      button.onclick = async () => {
        // Safari allows a copy only during the click, so the clipboard is given a promise.
        const text = whole(copy).then((text) => new Blob([text], { type: "text/plain" }));
        await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
        button.textContent = done;
        setTimeout(() => (button.textContent = label), COPIED_SHOWN_MS);
      };
    }
  }
  for (const source of report.querySelectorAll(".source")) {
    const lines = highlighted(source.textContent ?? "", source.getAttribute("data-language") ?? "");
    [...source.children].forEach((line, at) => line.replaceChildren(...lines[at].childNodes));
    source.closest("details")?.addEventListener("toggle", () => showSuspect(source));
  }
}

/**
 * Scrolls a box of source lines to its first suspect, and leaves the window where it is.
 * @param {Element} box
 */
export function showSuspect(box) {
  const line = box.querySelector('[data-suspect="1"]');
  if (line instanceof HTMLElement) {
    box.scrollTop = line.offsetTop - box.clientHeight / 2;
  }
}
