"use strict";
// The JavaScript warm host: one node, which calls the program's module function once for each run.
//
// The program shares this realm and this event loop, so arrays, promises and timers are the real ones,
// and its code stays compiled. `Guard` undoes what it does to shared objects, and `Run` the rest.
// The protocol is described in src/exec/warm/protocol.rs.

const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");
const { Guard } = require("./guard.cjs");
const { Run, ENDED, intercept } = require("./run.cjs");

const { readSync, writeSync } = fs;
const { exit } = process;
const { setImmediate } = globalThis;

const { BANRYE_REQUESTS, BANRYE_REPLIES } = process.env;
const REQUEST_FD = BANRYE_REQUESTS ? fs.openSync(BANRYE_REQUESTS, fs.constants.O_RDONLY) : 200;
const REPLY_FD = BANRYE_REPLIES ? fs.openSync(BANRYE_REPLIES, fs.constants.O_WRONLY) : 201;
const REPLY_SIZE = 24;
const Reply = { exited: 0, ready: 2, unsuitable: 4 };

/** Modules that keep no state of their own. */
const MODULES = new Set(
  "assert buffer events fs fs/promises os path perf_hooks process querystring readline readline/promises stream string_decoder url util".split(
    " ",
  ),
);
/** What a program cannot do in a shared process: its effects last, or it sees how old the process is. */
const OBSTACLES =
  /\bimport\s*\(|\b(?:beforeExit|uncaughtException\w*|unhandledRejection|uptime|cpuUsage|performance|reallyExit|chdir|umask|createReadStream|createWriteStream)\b|\bprocess\.(?:abort|kill|binding)\b/;
/** Ways to reach a built-in object without naming it. */
const REFLECTION = /__proto__|getPrototypeOf|\.constructor\b|\beval\b|\bFunction\s*\(|\bglobal(?:This)?\s*\[/;
const CONSOLE_STATE = /\bconsole\s*\.\s*(?:group|count|time)/;

const script = fs.realpathSync(process.argv[2]);
const source = fs.readFileSync(script, "utf8").replace(/^\uFEFF/, "");
const words = new Set(source.match(/[\w$]+/g));
const realRequire = createRequire(script);
const hasConsoleState = CONSOLE_STATE.test(source);
const guard = new Guard();
const request = Buffer.alloc(4096);
const answer = Buffer.alloc(REPLY_SIZE);

/** @type {Run | undefined} */
let run;

/**
 * @param {number} kind
 * @param {number} value
 * @param {string} [detail]
 */
function reply(kind, value, detail) {
  answer.writeInt32LE(kind, 0);
  answer.writeInt32LE(value, 4);
  writeSync(REPLY_FD, detail ? Buffer.concat([answer, Buffer.from(detail.slice(0, 60))]) : answer);
}

/**
 * @param {string} obstacle
 * @returns {never}
 */
function giveUp(obstacle) {
  reply(Reply.unsuitable, 0, obstacle);
  process.removeAllListeners();
  return exit(0);
}

/**
 * @param {string} name
 * @returns {unknown}
 */
function guardedRequire(name) {
  if (!MODULES.has(String(name).replace(/^node:/, ""))) {
    giveUp(`require(${JSON.stringify(name)})`);
  }
  const loaded = realRequire(name);
  guard.watchFrom(loaded, words);
  return loaded;
}

function watchGlobals() {
  // On Windows, reading the real one can crash node if the console has no title.
  Reflect.deleteProperty(process, "title");
  process.title = "node";
  // These belong to a run.
  for (const word of ["stdin", "stdout", "stderr", "_stdout", "_stderr", "_events", "mainModule"]) {
    words.delete(word);
  }
  const everything = REFLECTION.test(source);
  const standard = everything ? vm.runInNewContext("Object.getOwnPropertyNames(globalThis)") : [];
  for (const word of everything ? [...standard, "prototype"] : []) {
    words.add(word);
  }
  // Assigning to one of node's accessors would change it with no trace in its descriptor.
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (words.has(name) && Object.getOwnPropertyDescriptor(globalThis, name)?.set) {
      Object.defineProperty(globalThis, name, { value: Reflect.get(globalThis, name), writable: true });
    }
  }
  guard.watchFrom(globalThis, words);
}

function compile() {
  const obstacle = OBSTACLES.exec(source);
  if (obstacle) {
    giveUp(obstacle[0]);
  }
  try {
    const parameters = ["exports", "require", "module", "__filename", "__dirname"];
    return script.endsWith(".mjs")
      ? giveUp("import")
      : vm.compileFunction(source, parameters, { filename: script });
  } catch {
    return giveUp("import");
  }
}

const program = compile();

function beginRun() {
  const length = readSync(REQUEST_FD, request, 0, request.length, null);
  if (length === 0) {
    exit(0);
  }
  const args = request.toString("utf8", 4, length).split("\0").slice(0, -1);
  run = new Run([process.execPath, script, ...args], hasConsoleState);
  const folder = path.dirname(script);
  const main = {
    id: ".",
    path: folder,
    exports: {},
    filename: script,
    loaded: false,
    children: [],
    paths: [],
  };
  const load = Object.assign((/** @type {string} */ name) => guardedRequire(name), {
    main,
    resolve: realRequire.resolve,
  });
  program.call(main.exports, main.exports, load, main, script, folder);
}

function finishRun() {
  if (!run) {
    return;
  }
  const code = run.finish();
  run = undefined;
  if (!guard.restore()) {
    giveUp("Object.freeze");
  }
  reply(Reply.exited, code & 0xff);
  setImmediate(beginRun);
}

intercept(() => run, giveUp);
// node says this when nothing is left to do, which is just when a fresh process would exit.
process.on("beforeExit", finishRun);
process.on("uncaughtException", (/** @type {unknown} */ error) => {
  if (!run) {
    giveUp("prototype");
  } else if (error !== ENDED) {
    run.crash(error);
  }
});
Run.keepListeners();
watchGlobals();
reply(Reply.ready, 0);
setImmediate(beginRun);
