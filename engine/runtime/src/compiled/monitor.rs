//! Times the rules of the running group and holds it to its budget.
//!
//! ascent makes relations with `Default`, which cannot be handed anything, so this state belongs to the thread.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use crate::{Budget, Exhausted};

#[derive(Default)]
struct Monitor {
    budget: Budget,
    rows: usize,
    exhausted: Option<Exhausted>,
    running: Option<(usize, Instant)>,
    rule_times: Vec<Duration>,
}

thread_local! {
    static MONITOR: RefCell<Monitor> = RefCell::default();
}

pub(super) fn start(budget: Budget) {
    MONITOR.set(Monitor { budget, ..Monitor::default() });
}

pub(super) fn stop() -> (Vec<Duration>, Option<Exhausted>) {
    leave_rule();
    let monitor = MONITOR.take();
    (monitor.rule_times, monitor.exhausted)
}

/// Charges the time from now on to `rule`, and says whether it may run.
#[inline(never)]
pub fn enter_rule(rule: usize) -> bool {
    leave_rule();
    MONITOR.with_borrow_mut(|monitor| {
        monitor.running = Some((rule, Instant::now()));
        monitor.exhausted.is_none()
    })
}

pub(super) fn leave_rule() {
    MONITOR.with_borrow_mut(|monitor| {
        if let Some((rule, since)) = monitor.running.take() {
            monitor.rule_times.resize(monitor.rule_times.len().max(rule + 1), Duration::ZERO);
            monitor.rule_times[rule] += since.elapsed();
        }
    });
}

/// Counts new rows, and says whether there may be more.
pub(super) fn spend(rows: usize) -> bool {
    MONITOR.with_borrow_mut(|monitor| {
        monitor.rows += rows;
        monitor.exhausted = monitor.exhausted.or_else(|| monitor.budget.check(monitor.rows).err());
        monitor.exhausted.is_none()
    })
}
