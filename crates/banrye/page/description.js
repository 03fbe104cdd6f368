// The description's card. It follows the statement until the user edits it, and shows its mistakes and examples.

import { ask } from "./api.js";
import { field, find, latest, say } from "./dom.js";
import { change, fields } from "./draft.js";
import { Editor } from "./editor.js";

/**
 * @typedef {object} Preview
 * @property {string | null} description
 * @property {string | null} draft
 * @property {string[]} unread
 * @property {boolean | null} equipped
 * @property {[number, number] | null} place
 * @property {string | null} error
 * @property {string} examples
 */

const PAUSE_MS = 300;
/** The fields that a description depends on. */
const SOURCES =
  /^(problem|statement|markup|describes|description|function|tolerance|checker_file|forget|(solution|reference)(_\w+)?)$/;
const editor = new Editor("rules", "rules");
let [asked, draft] = ["", ""];

const isOwn = () => Boolean(field("describes").value);

/** @param {Partial<Preview>} preview */
function show({ description, unread = [], place, error, examples = "", ...rest }) {
  if (!isOwn()) {
    editor.show(description ?? "");
  }
  // The server counts characters, and a string counts the halves of some. A mistake at the end marks the last one.
  const [letters, last] = [[...editor.area.value], editor.area.value.trimEnd().length - 1];
  const [start, end] = (place ?? []).map((count) => letters.slice(0, count).join("").length);
  editor.mistake = place ? [Math.min(start, last), Math.max(end, start + 1)] : undefined;
  editor.paint();
  editor.area.ariaInvalid = String(Boolean(place));
  draft = rest.draft ?? "";
  const hasReference = Boolean(field("reference").value.trim() || field("reference_file").value);
  find("#replaces").hidden = !(rest.equipped && hasReference);
  find("#lacks").hidden = rest.equipped !== false || hasReference;
  say(find("#description-error"), error);
  [find("#unread").hidden, find("#use-draft").hidden] = [unread.length === 0, !draft];
  [find("#samples").hidden, find("#reading").hidden] = [!examples, true];
  find("#sample-list").innerHTML = examples;
  if (!editor.box.contains(document.activeElement)) {
    editor.box.scrollTop = unread.length ? editor.box.scrollHeight : 0;
  }
}

const read = latest(
  PAUSE_MS,
  async (signal) => {
    find("#reading").hidden = false;
    show(await (await ask("preview", fields(), signal)).json());
  },
  (error) => show({ error: error instanceof Error ? error.message : "" }),
);

export function showDescription() {
  const own = field("description").value;
  if (isOwn()) {
    editor.show(own);
  }
  const hasOther = Boolean(
    field("problem").value || field("statement").value || field("solution_file").value,
  );
  [find("#use-read").hidden, find("#use-own").hidden] = [!isOwn() || !hasOther, isOwn() || !own.trim()];
  const sources = JSON.stringify(Object.entries(fields()).filter(([name]) => SOURCES.test(name)));
  if (sources !== asked) {
    asked = sources;
    read();
  }
}

/** Reads it again although no field has changed, as when a picked file has. */
export function readDescriptionAgain() {
  read();
}

export function startDescription() {
  editor.area.oninput = () => {
    [field("description").value, field("describes").value] = [editor.area.value, "on"];
  };
  /** @param {Record<string, string>} changes */
  const use = (changes) => {
    change(changes);
    editor.area.focus();
  };
  find("#use-read").onclick = () => use({ describes: "" });
  find("#use-own").onclick = () => use({ describes: "on" });
  find("#use-draft").onclick = () => use({ describes: "on", description: draft });
}
