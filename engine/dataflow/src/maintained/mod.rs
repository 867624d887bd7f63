//! Keeps the results of a program's strata up to date while its inputs change.
//!
//! It starts from the tables that either back end derived, so there is nothing to load. A stratum whose inputs are
//! unchanged keeps its tables. Another is repaired, unless that would take longer than evaluating it again.

mod difference;
mod history;
mod reorder;
mod repair;
mod search;
mod slots;

use std::sync::Arc;

use hornbeam_datalog::Program;
use hornbeam_runtime::{Budget, Evaluation, Interner, Table};

use history::{History, Time};
use repair::{Repair, Rules, Support};

/// A repair may always take this many steps, which is about a millisecond.
const FREE_STEPS: usize = 20_000;

pub struct Maintained {
    /// Those of the relations, then those of their first rows, then those of the intermediate tables.
    histories: Vec<History>,
    strata: Vec<Option<Kept>>,
    clock: Time,
}

/// How a stratum came to be up to date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Unchanged,
    Repaired,
}

struct Kept {
    rules: Rules,
    /// When its tables were last right.
    seen: Time,
    /// The steps that would take about as long as its last evaluation.
    most_steps: usize,
}

impl Maintained {
    /// Every later call must give the same program, and the same interner.
    pub fn new(program: &Program) -> Maintained {
        let arities = program.relations.iter().map(|relation| relation.columns.len());
        let histories = arities.clone().chain(arities).map(History::new).collect();
        let strata = program.strata.iter().map(|_| None).collect();
        Maintained { histories, strata, clock: 0 }
    }

    /// Frees what is long gone or unused. Call it between runs, when the strata have seen the latest changes.
    pub fn tidy(&mut self) {
        self.histories.iter_mut().for_each(History::tidy);
    }

    /// The stratum's relations, or nothing if it must be evaluated, as it must if it might be over its budget.
    ///
    /// In `tables`, the relations that it reads are complete, and those it derives hold their first rows.
    pub fn update(
        &mut self,
        program: &Program,
        stratum: usize,
        tables: &[Arc<Table>],
        interner: &Interner,
        budget: Budget,
    ) -> Option<(Vec<Arc<Table>>, Outcome)> {
        self.strata[stratum].as_ref()?;
        let now = self.follow_inputs(program, stratum, tables);
        let (Kept { rules, seen, most_steps }, histories) = (self.strata[stratum].as_mut()?, &mut self.histories);
        let is_lost = rules.inputs.iter().any(|&input| histories[input].start > *seen);
        if is_lost || rules.own.iter().any(|&own| histories[own].changed > *seen) {
            return None;
        }
        let support = Support::default();
        let outcome = if rules.inputs.iter().all(|&input| histories[input].changed <= *seen) {
            Outcome::Unchanged
        } else if (Repair { rules, histories, interner, seen: *seen, now, steps_left: *most_steps, support })
            .run()
            .is_ok()
        {
            rules.own.iter().for_each(|&own| histories[own].commit(now));
            Outcome::Repaired
        } else {
            rules.own.iter().for_each(|&own| histories[own].roll_back(now));
            rules.forget_plans();
            return None;
        };
        *seen = now + 1;
        budget.check(rules.own.iter().map(|&own| histories[own].current.len()).sum()).ok()?;
        Some((self.relations(program, stratum), outcome))
    }

    /// Takes over what a back end derived from `tables` within its budget, and gives the stratum's relations.
    pub fn record(
        &mut self,
        program: &Program,
        stratum: usize,
        tables: &[Arc<Table>],
        evaluation: Evaluation,
    ) -> Vec<Arc<Table>> {
        let now = self.follow_inputs(program, stratum, tables);
        let rules = self.strata[stratum].take().map_or_else(|| self.rules(program, stratum), |kept| kept.rules);
        assert_eq!(evaluation.tables.len(), rules.own.len(), "an evaluation has the intermediate tables too");
        for (&own, table) in rules.own.iter().zip(evaluation.tables) {
            self.histories[own].follow(&Arc::new(table), now);
        }
        let read: usize = rules.inputs.iter().map(|&input| self.histories[input].current.len()).sum();
        let derivations: usize = evaluation.costs.iter().map(|cost| cost.derivations).sum();
        self.strata[stratum] = Some(Kept { rules, seen: now, most_steps: FREE_STEPS + derivations + read / 4 });
        self.relations(program, stratum)
    }

    fn relations(&self, program: &Program, stratum: usize) -> Vec<Arc<Table>> {
        program.strata[stratum].relations.iter().map(|relation| self.histories[relation.0].current.clone()).collect()
    }

    fn rules(&mut self, program: &Program, stratum: usize) -> Rules {
        let (plan, intermediates) = (&program.strata[stratum], self.histories.len());
        self.histories.extend(plan.intermediates.iter().copied().map(History::new));
        Rules::new(program, plan, program.relations.len(), intermediates)
    }

    /// Starts a new time, at which the stratum's inputs are those of `tables`. The next one is left for its repair.
    fn follow_inputs(&mut self, program: &Program, stratum: usize, tables: &[Arc<Table>]) -> Time {
        self.clock += 2;
        let plan = &program.strata[stratum];
        for read in &plan.reads {
            self.histories[read.0].follow(&tables[read.0], self.clock);
        }
        for own in &plan.relations {
            self.histories[program.relations.len() + own.0].follow(&tables[own.0], self.clock);
        }
        self.clock
    }
}
