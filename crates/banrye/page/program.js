// A program's card: pasted code with its language, or a file of the served folder that is followed as it is saved.

import { ask, decode } from "./api.js";
import { acceptDrops, field, find, latest, overwrite, say, words } from "./dom.js";
import { change } from "./draft.js";
import { Editor } from "./editor.js";

const PAUSE_MS = 200;

export class Program {
  #recognised = "";
  #recognisedIn = "";
  #replacesAll = false;
  #isAwake = true;
  #followed = "";
  #following = new AbortController();

  /**
   * @param {string} role The name of its field.
   * @param {(isSave: boolean) => void} loaded Called when its file has been read, at first or after a save.
   */
  constructor(role, loaded) {
    this.role = role;
    this.loaded = loaded;
    this.pasted = new Editor(role, "");
    this.picked = new Editor(`${role}-picked`, "");
    this.picked.area.readOnly = true;
    this.languages = find(`[name="${role}_language"]`, HTMLSelectElement);
    this.unknown = this.languages.options[0].text;
    const problem = (this.problem = find(`#${role}-card .problem`));
    /** @param {unknown} error */
    this.failed = (error) => say(problem, error);
    this.recognise = latest(PAUSE_MS, (signal) => this.#recognise(signal), this.failed);
    acceptDrops(find(`#${role}-card`), (file) => this.#take(file), this.failed);
    // The choice of a language was about the code that is being replaced.
    field(`${role}_file`).onchange = () => (this.languages.value = "");
    this.pasted.area.oninput = (event) => {
      const { value } = this.pasted.area;
      const isAllNew =
        event instanceof InputEvent && event.inputType === "insertFromPaste" && this.#replacesAll;
      this.languages.value = isAllNew || !value.trim() ? "" : this.languages.value;
    };
    this.pasted.area.onpaste = () => {
      const { selectionStart, selectionEnd, value } = this.pasted.area;
      this.#replacesAll = value !== "" && selectionEnd - selectionStart === value.length;
    };
  }

  get #file() {
    return field(`${this.role}_file`).value;
  }

  /** The editor that is in view. */
  get editor() {
    return this.#file ? this.picked : this.pasted;
  }

  /** @param {File} file */
  async #take(file) {
    const [{ text, language }, { role }] = [await decode(file), this];
    overwrite(this.pasted.area, text);
    change({ [`${role}_language`]: language ?? "", [`${role}_file`]: "" });
  }

  /** @param {AbortSignal} signal */
  async #recognise(signal) {
    const name = await (await ask("recognise", { text: this.pasted.area.value }, signal)).text();
    this.#recognised = this.#file ? this.#recognised : name;
    this.#paint();
  }

  #paint() {
    const title = [...this.languages.options].find(
      (option) => option.value === this.#recognised && option.value,
    )?.text;
    this.languages.options[0].text = title ? `${title} ${words.recognised}` : this.unknown;
    this.editor.language = this.languages.value || this.#recognised;
    this.editor.paint();
  }

  show() {
    const [file, text] = [this.#file, this.pasted.area.value];
    [this.pasted.box.hidden, this.picked.box.hidden] = [Boolean(file), !file];
    find(`#${this.role}-card .watched`).hidden = !file;
    if (file !== this.#followed) {
      this.#follow();
    }
    if (!file && text !== this.#recognisedIn) {
      say(this.problem);
      this.#recognisedIn = text;
      this.recognise();
    }
    this.#paint();
  }

  /** @param {boolean} isAwake Whether this tab is the one that follows files. */
  wake(isAwake) {
    if (isAwake !== this.#isAwake) {
      this.#isAwake = isAwake;
      this.#follow();
    }
  }

  #follow() {
    this.#following.abort();
    const { signal } = (this.#following = new AbortController());
    [this.#followed, this.#recognisedIn] = [this.#file, "\0"];
    say(this.problem);
    this.picked.show(this.#file ? this.picked.area.value : "");
    if (this.#isAwake) {
      this.#watch(this.#file, signal).catch((error) => signal.aborted || this.failed(error));
    }
  }

  /** @param {string} name @param {AbortSignal} signal */
  async #watch(name, signal) {
    /** @type {string | undefined} */
    let version;
    while (name) {
      /** @type {{version: string, text: string | null, error: string | null, language: string | null}} */
      const file = await (await ask("file", { name, version }, signal)).json();
      const isSave = version !== undefined && version !== file.version && file.text !== null;
      [version, this.#recognised] = [file.version, file.language ?? ""];
      say(this.problem, file.error);
      this.picked.show(file.text ?? "");
      this.#paint();
      this.loaded(isSave);
    }
  }
}

/** Fills each list of files with the programs that the served folder holds now. */
export async function listFiles() {
  /** @type {string[]} */
  const names = await (await ask("files")).json();
  for (const list of document.querySelectorAll("select")) {
    const [none, ...listed] = list.options;
    const offered = [...new Set([...names, list.value])].filter(Boolean);
    if (list.matches(".files") && String(offered) !== String(listed.map((option) => option.value))) {
      list.replaceChildren(
        none,
        ...offered.map((name) => new Option(name, name, false, name === list.value)),
      );
    }
  }
}
