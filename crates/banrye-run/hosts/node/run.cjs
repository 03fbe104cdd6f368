"use strict";
// One run's share of the process: its streams, timers, open files, listeners and exit.

const { Console } = require("node:console");
const fs = require("node:fs");
const { Readable, Writable } = require("node:stream");
const util = require("node:util");

const { closeSync, fstatSync, ftruncateSync, openSync, readSync, writeSync } = fs;
const { clearImmediate, clearTimeout, console, process, setImmediate } = globalThis;
const { inspect } = util;

const CHUNK = 1 << 16;
const chunk = Buffer.allocUnsafe(CHUNK);

/** Thrown by `process.exit`, to unwind the program. */
const ENDED = Symbol("process.exit");

/**
 * Standard output or error, written at once as node does for a file.
 * @param {number} fd
 */
function sink(fd) {
  const stream = new Writable({
    write(bytes, _encoding, done) {
      writeSync(fd, bytes);
      done();
    },
  });
  return Object.assign(stream, { fd });
}

/** Standard input, in the pieces and turns of a file stream, but without its thread pool. */
function source() {
  const stream = new Readable({
    highWaterMark: CHUNK,
    autoDestroy: false,
    read() {
      setImmediate(() => {
        const length = readSync(0, chunk, 0, CHUNK, null);
        stream.push(length > 0 ? Buffer.from(chunk.subarray(0, length)) : null);
      });
    },
  });
  return Object.assign(stream, { fd: 0 });
}

class Run {
  /** @type {Map<string | symbol, number>} */
  static #hostListeners = new Map();

  /** @type {ReturnType<typeof source> | undefined} */
  #stdin;
  stdout = sink(1);
  stderr = sink(2);
  /** @type {Set<number>} */
  files = new Set();
  /** @type {NodeJS.Timeout[]} */
  timeouts = [];
  /** @type {NodeJS.Immediate[]} */
  immediates = [];
  #exiting = false;
  /**
   * How things stood when a fresh process would have been gone.
   * @type {{code: number, sizes: number[]} | undefined}
   */
  #end;

  /** Notes the listeners that are not a program's. */
  static keepListeners() {
    Run.#hostListeners = new Map(process.eventNames().map((event) => [event, process.listenerCount(event)]));
  }

  /**
   * @param {string[]} argv
   * @param {boolean} needsOwnConsole whether it uses groups, counters or timers of the console
   */
  constructor(argv, needsOwnConsole) {
    process.argv = argv;
    if (needsOwnConsole) {
      globalThis.console = new Console(this.stdout, this.stderr);
    } else {
      Object.assign(console, { _stdout: this.stdout, _stderr: this.stderr });
    }
  }

  get stdin() {
    return (this.#stdin ??= source());
  }

  get hasEnded() {
    return this.#end !== undefined;
  }

  /**
   * Ends the run ahead of its event loop. Code that still runs, in `finally` or after `await`, is undone.
   * @param {number | string | null} [code]
   */
  exit(code) {
    if (code !== undefined) {
      process.exitCode = code ?? undefined;
    }
    this.#announceExit();
    this.#end ??= { code: Number(process.exitCode ?? 0), sizes: [fstatSync(1).size, fstatSync(2).size] };
    this.#stdin?.removeAllListeners().destroy();
    this.#clearTimers();
  }

  /** @param {unknown} error */
  crash(error) {
    if (!this.hasEnded) {
      writeSync(2, `${inspect(error)}\n`);
      this.exit(1);
    }
  }

  /** @returns {number} the exit code */
  finish() {
    this.#announceExit();
    const code = this.#end?.code ?? Number(process.exitCode ?? 0);
    this.#end?.sizes.forEach((size, index) => ftruncateSync(index + 1, size));
    this.#stdin?.destroy();
    this.#clearTimers();
    this.files.forEach((fd) => closeSync(fd));
    for (const event of process.eventNames()) {
      const added = process.rawListeners(event).slice(Run.#hostListeners.get(event) ?? 0);
      added.forEach((listener) => process.removeListener(event, /** @type {() => void} */ (listener)));
    }
    process.exitCode = undefined;
    return code;
  }

  #announceExit() {
    if (!this.#exiting) {
      this.#exiting = true;
      try {
        process.emit("exit", Number(process.exitCode ?? 0));
      } catch (error) {
        if (error !== ENDED) {
          this.crash(error);
        }
      }
    }
  }

  #clearTimers() {
    this.timeouts.splice(0).forEach((timer) => clearTimeout(timer));
    this.immediates.splice(0).forEach((timer) => clearImmediate(timer));
  }
}

/**
 * Replaces a global function that starts a timer with one that tells the run.
 * @param {"setTimeout" | "setInterval" | "setImmediate"} name
 * @param {() => Run | undefined} current
 */
function trackTimers(name, current) {
  const real = globalThis[name];
  const tracked = (/** @type {unknown[]} */ ...args) => {
    const run = current();
    const timer = Reflect.apply(real, globalThis, args);
    if (run?.hasEnded) {
      (name === "setImmediate" ? clearImmediate : clearTimeout)(timer);
    }
    (name === "setImmediate" ? run?.immediates : run?.timeouts)?.push(timer);
    return timer;
  };
  Reflect.set(
    globalThis,
    name,
    Object.assign(tracked, { [util.promisify.custom]: Reflect.get(real, util.promisify.custom) }),
  );
}

/**
 * Sends the process's streams, exit, timers and files through the current run.
 * @param {() => Run | undefined} current
 * @param {(obstacle: string) => never} giveUp
 */
function intercept(current, giveUp) {
  for (const name of /** @type {const} */ (["stdin", "stdout", "stderr"])) {
    Object.defineProperty(process, name, {
      configurable: true,
      enumerable: true,
      get: () => current()?.[name],
    });
  }
  process.exit = (code) => {
    current()?.exit(code);
    throw ENDED;
  };
  trackTimers("setTimeout", current);
  trackTimers("setInterval", current);
  trackTimers("setImmediate", current);
  fs.openSync = (...args) => {
    const fd = openSync(...args);
    current()?.files.add(fd);
    return fd;
  };
  fs.closeSync = (fd) => (current()?.files.delete(fd) ? closeSync(fd) : giveUp("closeSync"));
}

module.exports = { Run, ENDED, intercept };
