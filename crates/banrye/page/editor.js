// A text box with colours, line numbers and marks. Tab leaves it, as it does any other field.

import { find } from "./dom.js";
import { highlighted } from "./highlight.js";
import { showSuspect } from "./report.js";

export class Editor {
  /** @type {[number, number] | undefined} The stretch of the text that is underlined. */
  mistake;
  /** @type {number[]} The lines that the hint or a crash names, the likeliest first. */
  #suspects = [];
  #painted = "";
  #text = "";

  /** @param {string} id @param {string} language */
  constructor(id, language) {
    this.language = language;
    this.box = find(`#${id}-editor`);
    this.area = find(`#${id}`, HTMLTextAreaElement);
    this.colours = find(`#${id}-editor pre`);
    this.area.addEventListener("input", () => this.paint());
    this.area.addEventListener("scroll", () => this.area.scrollTo(0, 0));
    this.area.addEventListener("paste", () => requestAnimationFrame(() => (this.box.scrollLeft = 0)));
    this.area.addEventListener("keydown", (event) => this.#keepIndent(event));
  }

  /** @param {KeyboardEvent} event */
  #keepIndent(event) {
    const { value, selectionStart, readOnly } = this.area;
    const before = value.slice(0, selectionStart);
    const indent = /^[ \t]+/.exec(before.slice(before.lastIndexOf("\n") + 1));
    const isPlain = !(event.ctrlKey || event.metaKey || event.isComposing || readOnly);
    // This is the only way to type for the user that can be undone.
    if (
      event.key === "Enter" &&
      isPlain &&
      indent &&
      document.execCommand("insertText", false, `\n${indent}`)
    ) {
      event.preventDefault();
    }
  }

  /** @param {string} text */
  show(text) {
    if (this.area.value !== text) {
      this.area.value = text;
    }
    this.paint();
  }

  /** @param {number[]} lines */
  suspect(lines) {
    this.paint();
    if (String(lines) !== String(this.#suspects)) {
      this.#suspects = lines;
      this.paint();
      showSuspect(this.box);
    }
  }

  paint() {
    const text = this.area.value;
    // Marks belong to the text that they were made for.
    if (text !== this.#text) {
      [this.#text, this.#suspects, this.mistake] = [text, [], undefined];
    }
    const state = JSON.stringify([text, this.language, this.mistake, this.#suspects]);
    if (state === this.#painted) {
      return;
    }
    this.#painted = state;
    const lines = new DocumentFragment();
    highlighted(text, this.language, this.mistake).forEach((line, at) => {
      if (this.#suspects.includes(at + 1)) {
        line.dataset.suspect = String(this.#suspects.indexOf(at + 1) + 1);
      }
      line.classList.toggle(
        "unread",
        this.language === "rules" && /^\s*# (unread:|읽지 못함|guess|추측)/.test(line.textContent),
      );
      lines.append(line);
    });
    this.colours.replaceChildren(lines);
  }
}
