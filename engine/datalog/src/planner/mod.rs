//! Turns the clauses of a stratum into rules whose steps are in the order of evaluation.

mod demand;
mod justify;
mod merge;
mod order;
mod reorder;
mod simplify;
mod split;

pub use justify::{Condition, Justification};
pub use reorder::{Fanout, from_row};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use crate::clause::{Clause, atoms};
use crate::plan::Stratum;
use crate::stratify::stratify;
use crate::{Diagnostic, Program, RelationId};
use simplify::{inline_single_facts, remove_equalities};

/// Gives a program its rules. A stratum that it has already keeps its plan if all its relations are `unchanged`.
pub fn plan(
    program: &mut Program,
    clauses: Vec<Clause>,
    unchanged: impl Fn(RelationId) -> bool,
) -> Result<(), Vec<Diagnostic>> {
    let strata = stratify(&program.relations, &clauses)?;
    let mut earlier = FxHashMap::from_iter(program.strata.drain(..).map(|stratum| (stratum.relations[0], stratum)));
    program.relations.iter_mut().for_each(|relation| relation.stratum = None);
    for (number, relations) in strata.iter().enumerate() {
        relations.iter().for_each(|relation| program.relations[relation.0].stratum = Some(number));
    }
    merge::check_growing_values(program, &clauses)?;
    let mut own_clauses = vec![Vec::new(); strata.len()];
    for clause in &clauses {
        own_clauses[program.relation(clause.head.relation).stratum.expect("a head is in a stratum")].push(clause);
    }
    for (relations, clauses) in strata.into_iter().zip(own_clauses) {
        match earlier.remove(&relations[0]) {
            Some(kept) if kept.relations == relations && relations.iter().copied().all(&unchanged) => {
                program.strata.push(kept);
            }
            _ => add_stratum(program, relations, clauses.into_iter().cloned().collect()),
        }
    }
    program.clauses = clauses;
    Ok(())
}

/// Adds the stratum of `relations` to the program, after those that it reads.
fn add_stratum(program: &mut Program, relations: Vec<RelationId>, mut clauses: Vec<Clause>) {
    for clause in &mut clauses {
        inline_single_facts(program, clause);
        remove_equalities(clause);
    }
    let used = clauses.iter().flat_map(|clause| atoms(&clause.body)).map(|(atom, _)| atom.relation);
    let mut reads = Vec::from_iter(used.filter(|relation| !relations.contains(relation)));
    reads.sort();
    reads.dedup();
    let (subsumptions, clauses): (Vec<_>, Vec<_>) = clauses.into_iter().partition(|clause| clause.subsumes);
    let mut used = clauses.iter().flat_map(|clause| atoms(&clause.body));
    let recursive = used.any(|(atom, _)| relations.contains(&atom.relation));
    let merges = merge::plan(program, &relations, &subsumptions);
    let mut stratum = Stratum { relations, reads, recursive, merges, ..Stratum::default() };
    for clause in &clauses {
        let steps = order::order(clause, &stratum.relations, &mut program.warnings);
        split::add_rules(&mut stratum, clause, steps);
    }
    stratum.fingerprint = fingerprint(program, &stratum);
    program.strata.push(stratum);
}

/// Hashes the plan as text, which has no places and no numbers of relations, and is the same on every machine.
fn fingerprint(program: &Program, stratum: &Stratum) -> u128 {
    let mut text = String::new();
    for id in stratum.uses() {
        let relation = program.relation(id);
        let has_first_rows = stratum.relations.contains(&id).then(|| relation.has_first_rows());
        text += &format!("{} {} {has_first_rows:?}\n", relation.unique_name(), relation.columns.len());
    }
    text.extend(stratum.rules.iter().map(|rule| program.explain(rule)));
    for (relation, merge) in &stratum.merges {
        text += &program.explain_merge(*relation, merge);
    }
    xxh3_128(text.as_bytes())
}
