// Starting and stopping a check, and the result's card in each of its states.

import { ask } from "./api.js";
import { field, find, words } from "./dom.js";
import { change, fields, save } from "./draft.js";
import { enliven } from "./report.js";

/** @typedef {{id?: number, words?: string, done?: number, input?: string, finished?: boolean}} News */

const [card, report, stopButton] = [find("#result"), find("#report"), find("#stop", HTMLButtonElement)];
const progress = find("#progress", HTMLProgressElement);
const FILE_NAMES = { document: "banrye-report.html", input: "input.txt" };

/** @type {{id?: number, connection: AbortController, isStopping?: boolean} | undefined} */
let running;
/** This tab's result, and the fingerprint that it was made for. */
let shown = { id: "", of: "" };
/** @type {number[]} */
let suspects = [];
/** @type {(lines: number[]) => void} */
let markSuspects = () => {};

/** @param {"empty" | "working" | "failed" | "finished"} state */
export function showState(state) {
  card.dataset.state = state;
  card.ariaBusy = String(state === "working");
  if (state !== "working" && document.activeElement === stopButton) {
    card.focus({ preventScroll: true });
  }
  stopButton.disabled = state !== "working";
}

/** @param {unknown} error */
function fail(error) {
  find("#failure").textContent = find("#spoken").textContent = error instanceof Error ? error.message : "";
  showState("failed");
}

/** A short number that changes with any field or picked file that a result rests on. */
function fingerprint() {
  const isAside = (/** @type {string} */ name) => /^(theme|language|result|own_input|explore_)/.test(name);
  const picked = [...document.querySelectorAll("textarea")].filter((area) => area.readOnly);
  const text = JSON.stringify([
    Object.entries(fields()).filter(([name]) => !isAside(name)),
    picked.map((area) => area.value),
  ]);
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    hash = (Math.imul(hash, 1_000_003) + text.charCodeAt(at)) | 0;
  }
  return String(hash);
}

/** Says whether the result is still that of the fields, and only then marks its lines in the editor. */
export function showStaleness() {
  const isCurrent = shown.of === fingerprint();
  find("#stale").hidden = isCurrent;
  markSuspects(isCurrent ? suspects : []);
}

/** @param {string} part */
async function whole(part) {
  return (await ask(`result/${shown.id}/${part}`)).text();
}

/** @param {string} markup The server has escaped every text in it. */
function showReport(markup) {
  report.innerHTML = markup;
  enliven(report, whole);
  const lines = [...report.querySelectorAll(".source .code-line")];
  const ranked = ["1", "2", "3"].map(
    (rank) => lines.findIndex((line) => line.getAttribute("data-suspect") === rank) + 1,
  );
  const crash = Number(report.querySelector("[data-crash]")?.getAttribute("data-crash"));
  suspects = (ranked[0] ? ranked : [crash]).filter(Boolean);
  find("#spoken").textContent = report.querySelector("section .line:last-of-type")?.textContent ?? "";
  showStaleness();
  showState("finished");
}

/** @param {Response} response @returns {AsyncGenerator<News>} */
async function* newsOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece; (piece = await reader?.read().catch(() => undefined)) && !piece.done; ) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** @param {News} news */
function showNews({ words: doing, done, input }) {
  find("#doing").textContent = running?.isStopping ? words.stopping : (doing ?? words.starting);
  if (done === undefined) {
    progress.removeAttribute("value");
  } else {
    progress.value = done;
  }
  find("#shrinking").textContent = input ?? "";
}

/**
 * Starts a check, in place of any that is running.
 * @param {{hint?: boolean, input?: string}} [order] With an `input`, only that is run.
 */
export async function start(order = {}) {
  abandon();
  const own = (running = /** @type {NonNullable<typeof running>} */ ({ connection: new AbortController() }));
  const [{ signal }, asChecked] = [own.connection, fingerprint()];
  showNews({});
  showState("working");
  find("#spoken").textContent = words.starting;
  card.scrollIntoView({ block: "nearest" });
  try {
    for await (const news of newsOf(await ask("check", { form: fields(), ...order }, signal))) {
      own.id ??= news.id;
      if (news.finished) {
        const markup = await (await ask(`result/${own.id}/report`, undefined, signal)).text();
        [shown, running] = [{ id: String(own.id), of: asChecked }, undefined];
        [field("result").value, field("result_of").value] = [shown.id, shown.of];
        showReport(markup);
        save();
        (order.hint ? report.querySelector(".hint") : report.querySelector("h2"))?.scrollIntoView();
        return;
      }
      showNews(news);
    }
    // Asking tells a server that has gone from one that has failed.
    await ask("draft", undefined, signal);
    throw new Error(words.broken);
  } catch (error) {
    if (!signal.aborted) {
      running = undefined;
      fail(error);
    }
  }
}

/** Closing the connection is what ends the check. */
export function abandon() {
  running?.connection.abort();
  running = undefined;
}

/** Ends the check, which then shows what it has found so far. */
export function stop() {
  if (running?.id !== undefined) {
    running.isStopping = true;
    showNews({});
    ask(`stop/${running.id}`, {}).catch(fail);
  } else if (running) {
    abandon();
    showState("empty");
  }
}

/** @param {Element} button */
async function obey(button) {
  const [action, part] = [button.getAttribute("data-action"), button.getAttribute("data-download")];
  if (part === "document" || part === "input") {
    const href = URL.createObjectURL(new Blob([await whole(part)], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: FILE_NAMES[part] }).click();
    setTimeout(() => URL.revokeObjectURL(href));
  } else if (action === "edit-input") {
    change({ own_input: await whole("input") });
    [find("#own").hidden, find("#show-own").ariaExpanded] = [false, "true"];
    field("own_input").focus();
  } else if (action === "hint") {
    // The button is about to go, and the keyboard should stay near.
    card.focus();
    await start({ hint: true });
  }
}

/** @param {(lines: number[]) => void} mark Marks the suspect lines in the solution's editor. */
export async function startResult(mark) {
  markSuspects = mark;
  stopButton.onclick = stop;
  card.addEventListener(
    "click",
    ({ target }) => target instanceof HTMLButtonElement && obey(target).catch(fail),
  );
  shown = { id: field("result").value, of: field("result_of").value };
  if (shown.id) {
    // A result does not outlast its server.
    await whole("report").then(showReport, () => showState("empty"));
  }
}
