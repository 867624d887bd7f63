//! Checks the prover on a solved program: every row has a reason whose premises hold, and none rests on itself.

use std::collections::HashSet;

use hornbeam_dataflow::{Prover, Reason};
use hornbeam_datalog::{Condition, RelationId};
use hornbeam_eval::Solver;
use hornbeam_runtime::Budget;

use crate::Run;

type Tuple = (RelationId, Vec<u32>);

/// `solver` must have solved all relations of `run`, from its own facts alone.
pub fn assert_all_proved(run: &Run, solver: &Solver) {
    let all = (0..run.tables.len()).map(RelationId);
    let [mut prover, mut threaded] =
        [1, 2].map(|workers| Prover::new(&run.program, solver, Budget::default(), workers));
    let mut proved = HashSet::new();
    for relation in all {
        for row in run.tables[relation.0].rows() {
            assert_eq!(prover.reason(relation, row).unwrap(), threaded.reason(relation, row).unwrap());
            prove(&mut prover, (relation, row.to_vec()), &mut Vec::new(), &mut proved);
        }
    }
}

fn prove(prover: &mut Prover, tuple: Tuple, open: &mut Vec<Tuple>, proved: &mut HashSet<Tuple>) {
    assert!(!open.contains(&tuple), "{tuple:?} rests on itself");
    if !proved.insert(tuple.clone()) {
        return;
    }
    let conditions = match prover.reason(tuple.0, &tuple.1).unwrap() {
        Reason::Rule(_, conditions) => conditions,
        Reason::Fact(_) => Vec::new(),
        Reason::Supplied => panic!("{tuple:?} was not supplied"),
    };
    open.push(tuple);
    for condition in conditions {
        let (Condition::Row { relation, terms } | Condition::NoRow { relation, terms }) = &condition else { continue };
        let matches = |row: &[u32]| row.iter().zip(terms).all(|(value, term)| term.is_none_or(|term| term == *value));
        let is_positive = matches!(condition, Condition::Row { .. });
        assert_eq!(prover.table(*relation).rows().any(matches), is_positive, "{condition:?}");
        if is_positive {
            prove(prover, (*relation, terms.iter().map(|term| term.unwrap()).collect()), open, proved);
        }
    }
    open.pop();
}
