//! The time that a verdict rests on: CPU time, plus time spent asleep.
//!
//! A busy machine makes a program wait for a core, and that wait must never count. So sleep is counted
//! only between two samples that both found every thread asleep, less what the threads did in between.
//! Windows does not say cheaply whether threads are asleep. There, time off a core counts as sleep only as far
//! as some core had nothing to do.

use std::time::{Duration, Instant};

/// One sample of what a program and its descendants are using.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    /// Threads, in all processes.
    pub tasks: usize,
    /// If every thread is asleep, how long they have spent on a core or waiting for one.
    pub asleep: Option<Duration>,
    /// Where that cannot be known, how long all the machine's cores have had nothing to do.
    pub machine_idle: Option<Duration>,
}

/// Adds up the sleep seen in a series of samples.
#[derive(Default)]
pub(super) struct Meter {
    last_asleep: Option<(Instant, Duration)>,
    /// The time of the first sample that knew the machine's idle time, its CPU time, and that idle time.
    first: Option<(Instant, Duration, Duration)>,
    slept: Duration,
}

impl Meter {
    pub(super) fn record(&mut self, sample: &Usage, now: Instant) {
        if let (Some((then, awake_then)), Some(awake)) = (self.last_asleep, sample.asleep) {
            // A total that fell means that a thread ended and took its share along.
            let working = awake.checked_sub(awake_then).unwrap_or(Duration::MAX);
            self.slept += (now - then).saturating_sub(working);
        }
        self.last_asleep = sample.asleep.map(|awake| (now, awake));
        if let Some(idle) = sample.machine_idle {
            let (then, cpu_then, idle_then) = *self.first.get_or_insert((now, sample.cpu, idle));
            let off_core = (now - then).saturating_sub(sample.cpu.saturating_sub(cpu_then));
            // A CPU clock that has never moved may not work at all, as under Wine, so the wall clock stands in.
            self.slept =
                if sample.cpu.is_zero() { off_core } else { off_core.min(idle.saturating_sub(idle_then)) };
        }
    }

    pub(super) fn slept(&self) -> Duration {
        self.slept
    }
}

/// The wall time after which a run is given up whatever it is doing, such as waiting on a dead disk.
pub(super) fn wall_time_limit(limit: Duration) -> Duration {
    limit.saturating_mul(50).saturating_add(Duration::from_secs(60))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slept(awake_at_each_100_ms: &[Option<u64>]) -> u128 {
        let (mut meter, start) = (Meter::default(), Instant::now());
        for (step, awake) in (0..).zip(awake_at_each_100_ms) {
            let sample = Usage { asleep: awake.map(Duration::from_millis), ..Usage::default() };
            meter.record(&sample, start + Duration::from_millis(100 * step));
        }
        meter.slept().as_millis()
    }

    #[test]
    fn only_sleep_is_counted() {
        assert_eq!(slept(&[None, None, None]), 0);
        assert_eq!(slept(&[Some(5), None, Some(5)]), 0);
        assert_eq!(slept(&[Some(5), Some(5), Some(5)]), 200);
        assert_eq!(slept(&[Some(5), Some(95)]), 10);
        assert_eq!(slept(&[Some(95), Some(5)]), 0);
    }

    #[test]
    fn time_off_a_core_is_sleep_only_while_a_core_is_free() {
        let slept_in_a_second = |cpu: u64, idle: u64| {
            let (mut meter, start) = (Meter::default(), Instant::now());
            for (wall, cpu, idle) in [(0, 0, 7000), (1000, cpu, 7000 + idle)] {
                let [wall, cpu, idle] = [wall, cpu, idle].map(Duration::from_millis);
                meter.record(&Usage { cpu, machine_idle: Some(idle), ..Usage::default() }, start + wall);
            }
            meter.slept().as_millis()
        };
        let (spinning, sleeping, starved, on_two_cores) = ((1000, 3000), (15, 3000), (100, 0), (1900, 100));
        let found =
            [spinning, sleeping, starved, on_two_cores].map(|(cpu, idle)| slept_in_a_second(cpu, idle));
        assert_eq!(found, [0, 985, 0, 0]);
        assert_eq!(slept_in_a_second(0, 0), 1000, "a dead CPU clock");
    }
}
