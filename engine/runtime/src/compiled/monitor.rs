//! Charges time and rows to the rules of the running group, and holds it to its budget.
//!
//! ascent makes relations with `Default`, which cannot be handed anything, so this state belongs to the thread.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use crate::{Budget, Exhausted, RuleCost};

/// What a group has spent so far. Clones share it, so that another thread can look on.
#[derive(Clone, Default)]
pub struct Tally(Arc<Mutex<Spent>>);

#[derive(Default)]
pub(super) struct Spent {
    pub rows: usize,
    pub costs: Vec<RuleCost>,
    pub exhausted: Option<Exhausted>,
}

impl Tally {
    pub(super) fn spent(&self) -> MutexGuard<'_, Spent> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Spent {
    fn cost(&mut self, rule: usize) -> &mut RuleCost {
        if self.costs.len() <= rule {
            self.costs.resize(rule + 1, RuleCost::default());
        }
        &mut self.costs[rule]
    }
}

#[derive(Default)]
struct Monitor {
    budget: Budget,
    tally: Tally,
    is_stopped: bool,
    /// When the running rule was entered.
    since: Option<Instant>,
}

thread_local! {
    static MONITOR: RefCell<Monitor> = RefCell::default();
    /// Kept apart, since it is read for every derived row.
    static RUNNING: Cell<Option<usize>> = const { Cell::new(None) };
}

pub(super) fn start(budget: Budget, tally: Tally) {
    MONITOR.set(Monitor { budget, tally, ..Monitor::default() });
}

pub(super) fn stop() -> Spent {
    leave_rule();
    std::mem::take(&mut MONITOR.take().tally.spent())
}

/// Charges the time and rows from now on to `rule`, and says whether it may run.
#[inline(never)]
pub fn enter_rule(rule: usize) -> bool {
    switch_to(Some(rule));
    may_go_on()
}

pub(super) fn leave_rule() {
    if running().is_some() {
        switch_to(None);
    }
}

fn switch_to(next: Option<usize>) {
    MONITOR.with_borrow_mut(|monitor| {
        let now = Instant::now();
        if let (Some(rule), Some(since)) = (RUNNING.replace(next), monitor.since.replace(now)) {
            monitor.tally.spent().cost(rule).time += now - since;
        }
    });
}

/// Nothing while a group's first rows are copied in.
#[inline(always)]
pub(super) fn running() -> Option<usize> {
    RUNNING.get()
}

pub(super) fn may_go_on() -> bool {
    MONITOR.with_borrow(|monitor| !monitor.is_stopped)
}

/// Stops the group if a relation may not grow in this round.
pub(super) fn grow_in(round: usize) {
    MONITOR.with_borrow_mut(|monitor| {
        if !monitor.is_stopped && !monitor.budget.allows_round(round) {
            (monitor.tally.spent().exhausted, monitor.is_stopped) = (Some(Exhausted::Rounds), true);
        }
    });
}

/// Counts the `derivations` of a rule, of which `rows` were new.
pub(super) fn spend(rule: Option<usize>, derivations: usize, rows: usize) {
    MONITOR.with_borrow_mut(|monitor| {
        let mut spent = monitor.tally.spent();
        if let Some(rule) = rule {
            *spent.cost(rule) += RuleCost { rows, derivations, ..RuleCost::default() };
        }
        spent.rows += rows;
        spent.exhausted = monitor.budget.check(spent.rows).err();
        monitor.is_stopped = spent.exhausted.is_some();
    });
}
