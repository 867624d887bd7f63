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
    let [mut prover, mut threaded] = [1, 2].map(|workers| Prover::new(solver, Budget::default(), workers));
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

#[test]
fn merged_rows_have_reasons_that_do_not_rest_on_themselves() {
    let mut run = Run::new(
        r#".decl edge(from: number, to: number) edge(1, 3). edge(2, 3). edge(3, 4). edge(4, 3). edge(4, 5).
        .lattice symbol<> { Top -> "any", Lub -> flat(_, _) }
        .decl origin(node: number, name: symbol<>) origin(1, "a"). origin(2, "b").
        origin(to, name) :- origin(from, name), edge(from, to).
        .decl steps(node: number, count: number) steps(1, 0).
        steps(to, count + 1) :- steps(from, count), edge(from, to).
        steps(node, more) <= steps(node, fewer) :- fewer < more."#,
    );
    let solver = run.evaluate(&["origin", "steps"], 2, Budget::default()).unwrap();
    assert_eq!(run.lines("origin"), ["1 a", "2 b", "3 any", "4 any", "5 any"]);
    assert_all_proved(&run, &solver);
    let reason = Prover::new(&solver, Budget::default(), 1).reason(run.id("steps"), &[5, 3]).unwrap();
    assert!(matches!(reason, Reason::Rule(_, premises) if premises.len() == 2));
}
