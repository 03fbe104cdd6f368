// The problem's card: a pasted statement, or a chosen problem and, if that is built in, its picture.

import { ask, decode } from "./api.js";
import { acceptDrops, field, find, latest, notify, overwrite, say } from "./dom.js";
import { change } from "./draft.js";
import { search, startSearch } from "./search.js";

const PAUSE_MS = 150;
const statement = find("#statement", HTMLTextAreaElement);
const [picture, pictureError] = [find("#explorer-picture"), find("#explorer-error")];
let shownId = "";
let builtin = "";

/** @param {string} markup */
async function plain(markup) {
  return (await ask("plain", { text: markup })).text();
}

/**
 * A new statement is a new problem, so the user's description of the old one is set aside.
 * @param {string} text
 * @param {string} markup
 */
function replace(text, markup) {
  overwrite(statement, text);
  change({ markup, problem: "", describes: "" });
}

/**
 * The plain text of a copied page has `105` for 10^5, so its markup is read in place of that.
 * @param {ClipboardEvent} event
 */
async function paste(event) {
  const { clipboardData: copied } = event;
  const [text, markup] = [copied?.getData("text/plain") ?? "", copied?.getData("text/html")];
  const { selectionStart, selectionEnd, value } = statement;
  const isWhole = !(value.slice(0, selectionStart) + value.slice(selectionEnd)).trim();
  // An editor's markup only colours its text.
  if (!markup || copied?.types.includes("vscode-editor-data")) {
    field("describes").value = isWhole ? "" : field("describes").value;
    return;
  }
  event.preventDefault();
  const read = await plain(markup).catch(() => "");
  if (isWhole) {
    replace(read.trim() || text, read.trim() && markup);
  } else {
    statement.setRangeText(read.trimEnd() || text, selectionStart, selectionEnd, "end");
    change({ markup: "" });
  }
}

const draw = latest(
  PAUSE_MS,
  async (signal) => {
    const text = builtin && field(`explore_${builtin}`).value;
    picture.innerHTML = builtin && (await (await ask(`explain/${builtin}`, { text }, signal)).text());
    say(pictureError);
  },
  (error) => say(pictureError, error),
);

const name = latest(
  0,
  async (signal) => {
    const match = shownId
      ? (await search(shownId, signal)).matches.find(({ id }) => id === shownId)
      : undefined;
    find("#chosen-title").textContent = `${match?.title ?? ""} (${shownId})`;
    builtin = match?.builtin ?? "";
    for (const explorer of document.querySelectorAll(".explorer")) {
      explorer.toggleAttribute("hidden", explorer.getAttribute("data-builtin") !== builtin);
    }
    draw();
  },
  notify,
);

export function showProblem() {
  const id = field("problem").value;
  [statement.hidden, find("#chosen").hidden] = [Boolean(id), !id];
  if (id !== shownId) {
    shownId = id;
    name();
  }
}

export function startProblem() {
  startSearch();
  statement.onpaste = (event) => paste(event).catch(notify);
  statement.oninput = () => (field("markup").value = "");
  find("#chosen").oninput = draw;
  find("#unchoose").onclick = () => {
    change({ problem: "", describes: "" });
    statement.focus();
  };
  const take = async (/** @type {File} */ file) => {
    const { text } = await decode(file);
    const isPage = /\.html?$/i.test(file.name);
    replace(isPage ? await plain(text) : text, isPage ? text : "");
  };
  acceptDrops(find("#problem-card"), take, notify);
}
