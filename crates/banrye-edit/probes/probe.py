"""The probe in a copy of a Python solution. The protocol is described in src/protocol.rs."""

import atexit
import os
import sys
import time

BANRYE_ORDERS = "banrye_probe"


class BanryeProbe:
    """Keeps what it needs from the start, since the solution may give any global name another meaning."""

    def __init__(self) -> None:
        """Read the orders for this run."""
        orders = os.open(BANRYE_ORDERS, os.O_RDONLY)
        mode, steps, self.step, self.edit, self.budget = map(int, os.read(orders, 128).split())
        os.close(orders)
        # Most edits crash, and a trace would take longer than the run.
        sys.excepthook = lambda *_: None
        self.write, self.exit, self.clock = os.write, os._exit, time.perf_counter_ns
        self.totals = [0] * steps
        self.numbers = range(steps)
        self.last, self.since = 0, self.clock()
        self.at = (self.switch, self.count, self.measure)[mode]
        if self.at == self.measure:
            self.budget = self.since + self.budget * 1_000_000
            atexit.register(self.report)

    def switch(self, step: int) -> bool:
        """Tell whether this step is the edited one."""
        self.budget -= 1
        if self.budget < 0:
            self.exit(113)
        return step == self.step

    def count(self, step: int) -> bool:
        """Report a step each time that its count doubles."""
        total = self.totals[step] = self.totals[step] + 1
        if not total & (total - 1):
            self.write(2, b"\x1e%d %d\n" % (step, total))
        return self.switch(step)

    def measure(self, step: int) -> bool:
        """Charge the time since the last probe to that probe's step."""
        now = self.clock()
        self.totals[self.last] += now - self.since
        self.last, self.since = step, now
        if now > self.budget:
            self.report()
            self.exit(113)
        return False

    def report(self) -> None:
        """Report the time of each step."""
        self.totals[self.last] += self.clock() - self.since
        for step in self.numbers:
            if self.totals[step]:
                self.write(2, b"\x1e%d %d\n" % (step, self.totals[step]))


banrye_probe = BanryeProbe()
