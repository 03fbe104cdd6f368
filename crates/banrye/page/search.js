// Choosing a known problem by number or title.

import { ask } from "./api.js";
import { find, latest, notify } from "./dom.js";
import { change } from "./draft.js";

/** @typedef {{id: string, title: string, builtin: string}} Match */

const PAUSE_MS = 80;
const [box, list, dropdown] = [find("#search", HTMLInputElement), find("#matches"), find("#dropdown")];
/** @type {Match[]} */
let matches = [];
let [active, matched] = [0, ""];

/**
 * @param {string} text
 * @param {AbortSignal} [signal]
 * @returns {Promise<{matches: Match[], hasArchive: boolean}>}
 */
export async function search(text, signal) {
  return (await ask("problems", { text }, signal)).json();
}

/** @param {boolean} isOpen */
function open(isOpen) {
  dropdown.hidden = !isOpen;
  box.ariaExpanded = String(isOpen);
}

/** @param {number} place */
function activate(place) {
  active = (place + matches.length) % matches.length || 0;
  [...list.children].forEach((option, at) => (option.ariaSelected = String(at === active)));
  box.setAttribute("aria-activedescendant", `match-${active}`);
  list.children[active]?.scrollIntoView({ block: "nearest" });
}

/** @param {Match} match */
function choose({ id }) {
  box.value = "";
  open(false);
  change({ problem: id, describes: "" });
}

/** Quick typing gets ahead of the list. */
async function chooseActive() {
  const match = matched === box.value ? matches[active] : (await search(box.value)).matches[0];
  if (match && (box.value || !dropdown.hidden)) {
    choose(match);
  }
}

const refresh = latest(
  PAUSE_MS,
  async (signal) => {
    const text = box.value;
    const found = await search(text, signal);
    [matches, matched] = [found.matches, text];
    list.replaceChildren(
      ...matches.map((match, at) => {
        const textContent = `${match.id}  ${match.title}`;
        const onclick = () => choose(match);
        return Object.assign(document.createElement("li"), {
          id: `match-${at}`,
          role: "option",
          textContent,
          onclick,
        });
      }),
    );
    [find("#no-match").hidden, find("#no-archive").hidden] = [matches.length > 0, found.hasArchive];
    open(document.activeElement === box);
    activate(0);
  },
  notify,
);

export function startSearch() {
  box.oninput = box.onfocus = box.onclick = refresh;
  box.onblur = () => open(false);
  // A click on the list must not take the focus, which would close it first.
  dropdown.onmousedown = (event) => event.preventDefault();
  box.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      chooseActive().catch(notify);
    } else if (!dropdown.hidden && ["ArrowDown", "ArrowUp", "Escape"].includes(event.key)) {
      event.preventDefault();
      activate(active + (event.key === "ArrowDown" ? 1 : -1));
      open(event.key !== "Escape");
    }
  };
}
