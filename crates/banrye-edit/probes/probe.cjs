/* exported banryeMakeProbe */

/**
 * The probe in a copy of a JavaScript solution. The protocol is described in src/protocol.rs.
 * @param {{readFileSync(name: string, encoding: string): string, writeSync(fd: number, text: string): void}} files
 */
function banryeMakeProbe(files) {
  const [ORDERS, COUNT, MEASURE, SPENT] = ["banrye_probe", 1, 2, 113];
  const node = globalThis.process;
  const [mode, steps, chosen, edit, allowed] = files.readFileSync(ORDERS, "utf8").split(" ").map(Number);
  const totals = new Float64Array(steps);
  const report = (/** @type {number} */ step) => files.writeSync(2, `\x1e${step} ${totals[step]}\n`);
  let [budget, last, since] = [allowed, 0, Date.now()];

  /** The clock ticks once in a millisecond, so it samples the steps. */
  function charge() {
    const now = Date.now();
    totals[last] += now - since;
    budget -= now - since;
    since = now;
  }

  if (mode === MEASURE) {
    node.on("exit", () => {
      charge();
      totals.forEach((total, step) => total > 0 && report(step));
    });
  }

  /**
   * Tells whether this step is the edited one.
   * @param {number} step
   */
  function at(step) {
    if (mode === MEASURE) {
      charge();
      last = step;
    } else {
      budget--;
    }
    if (mode === COUNT && !(++totals[step] & (totals[step] - 1))) {
      report(step);
    }
    if (budget < 0) {
      node.exit(SPENT);
    }
    return step === chosen;
  }

  return { at, edit };
}
