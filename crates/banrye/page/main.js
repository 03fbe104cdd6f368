// Joins the parts of the page. Any change to a field is saved, and then each card shows the fields as they are.

import { readDescriptionAgain, showDescription, startDescription } from "./description.js";
import { field, find, form, notify, words } from "./dom.js";
import { blank, change, fields, restore, save } from "./draft.js";
import { showProblem, startProblem } from "./problem.js";
import { Program, listFiles } from "./program.js";
import { abandon, showStaleness, showState, start, startResult, stop } from "./result.js";

const root = document.documentElement;
const examples = [...find("#examples").querySelectorAll("button")].map((button) => ({
  button,
  values: /** @type {Record<string, string>} */ (JSON.parse(button.dataset.example ?? "")),
}));

/** @param {boolean} isSave */
function loaded(isSave) {
  showStaleness();
  if (isSave) {
    readDescriptionAgain();
    start();
  }
}

const programs = ["solution", "reference"].map((role) => new Program(role, loaded));

function show() {
  root.dataset.theme = field("theme").value;
  showProblem();
  showDescription();
  programs.forEach((program) => program.show());
  showStaleness();
  const values = fields();
  const set = [...find("#options").querySelectorAll("[name]")].filter(
    (option) => values[option.getAttribute("name") ?? ""],
  );
  find("#option-count").textContent = set.length ? ` (${set.length})` : "";
}

/**
 * Empties the page, or fills it with an example, unless the user would rather keep what they have typed.
 * @param {Record<string, string>} values
 */
function startOver(values) {
  const typed = fields();
  const isOwn = (/** @type {string} */ name) =>
    typed[name].trim() && !examples.some((example) => example.values[name] === typed[name]);
  if (
    ["statement", "description", "solution", "reference", "own_input"].some(isOwn) &&
    !confirm(words.replace)
  ) {
    return;
  }
  abandon();
  showState("empty");
  change({ ...blank(), theme: typed.theme, language: typed.language, ...values });
  find(values.solution ? "#result" : "#statement").focus();
  if (values.solution) {
    start();
  }
}

/** Only the tab that was used last follows files, so that one save starts one check. */
function followInOneTab() {
  const tabs = new BroadcastChannel(`banrye-${root.dataset.folder}`);
  tabs.onmessage = () => programs.forEach((program) => program.wake(false));
  const claim = () => {
    tabs.postMessage(null);
    programs.forEach((program) => program.wake(true));
    listFiles().catch(notify);
  };
  addEventListener("focus", claim);
  claim();
}

function listen() {
  form.oninput = form.onchange = () => {
    save();
    show();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    // Enter in these boxes is not meant as a check.
    if (!document.activeElement?.matches("#search, .explorer input")) {
      start();
    }
  };
  const runOwn = () => start({ input: field("own_input").value });
  find("#run").onclick = runOwn;
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      (event.target === field("own_input") ? runOwn : start)();
    } else if (event.key === "Escape" && !event.defaultPrevented) {
      stop();
    }
  });
  // A file that misses its card must not take the page's place.
  for (const kind of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(kind, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }
  for (const name of ["own", "options"]) {
    const [button, panel] = [find(`#show-${name}`), find(`#${name}`)];
    button.onclick = () => (button.ariaExpanded = String(!panel.toggleAttribute("hidden")));
  }
  examples.forEach(({ button, values }) => (button.onclick = () => startOver(values)));
  find("#clear").onclick = () => startOver({});
  find("#show-examples").onclick = () => {
    abandon();
    showState("empty");
    examples[0].button.focus();
  };
  find("#switch-theme").onclick = () => {
    const isDark =
      (field("theme").value || (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
    change({ theme: isDark ? "light" : "dark" });
  };
  find("#switch-language").onclick = () => {
    change({ language: find("#switch-language").lang });
    location.replace(`?lang=${field("language").value}`);
  };
}

await restore(show);
if (!location.search && ![root.lang, ""].includes(field("language").value)) {
  location.replace(`?lang=${encodeURIComponent(field("language").value)}`);
} else {
  startProblem();
  startDescription();
  listen();
  show();
  followInOneTab();
  await startResult((lines) => programs[0].editor.suspect(lines));
  form.inert = false;
}
