//! Runs users' rules for the extension points in turns with the built-in rules.
//!
//! The rows of a point are derived once all that its rules read is complete, and before anything that is computed from
//! it. Points whose rules read each other are derived together until nothing is new. A cycle that passes through the
//! built-in analyses has no such order, and is refused.

use std::time::Instant;

use hornbeam_datalog::{Diagnostic, RelationId};
use hornbeam_runtime::Table;

use super::feed::{Feed, Read};
use super::{Limits, RuleFile};
use crate::relation::Dependencies;
use crate::solve::Session;
use crate::{Error, Relation, Results};

/// The order in which the rule files add to the extension points that a request depends on.
pub(crate) struct Extensions<'rules> {
    /// The first `checked` are those whose strings are checked here. A query checks its own.
    files: Vec<&'rules RuleFile>,
    checked: usize,
    turns: Vec<Turn>,
}

struct Turn {
    points: Vec<&'static str>,
    is_recursive: bool,
}

/// The rows of the point `from` depend on those of `to`.
struct Edge<'rules> {
    from: usize,
    to: usize,
    /// Absent if it is the built-in rules of `from` that depend on `to`.
    read: Option<(&'rules RuleFile, &'rules Read)>,
    crosses_analysis: bool,
}

impl<'rules> Extensions<'rules> {
    pub fn plan(added: &'rules [RuleFile], query: Option<&'rules RuleFile>, names: &[&str]) -> Result<Self, Error> {
        let files = Vec::from_iter(added.iter().chain(query));
        let mut points = Vec::from_iter(files.iter().flat_map(|file| &file.feeds).map(|feed| feed.point));
        points.sort_by_key(|point| &point.name);
        points.dedup_by_key(|point| &point.name);

        let edges = edges(&files, &points);
        let mut reaches = vec![vec![false; points.len()]; points.len()];
        edges.iter().for_each(|edge| reaches[edge.from][edge.to] = true);
        for between in 0..points.len() {
            let onward = reaches[between].clone();
            for row in reaches.iter_mut().filter(|row| row[between]) {
                row.iter_mut().zip(&onward).for_each(|(reached, more)| *reached |= more);
            }
        }
        refuse_cycles(&edges, &points, &reaches)?;

        let asked = Dependencies::of(names);
        let roots = Vec::from_iter((0..points.len()).filter(|&point| asked.contains(&points[point].name)));
        let is_needed = |&point: &usize| roots.iter().any(|&root| root == point || reaches[root][point]);
        let (mut pending, mut turns) = (Vec::from_iter((0..points.len()).filter(is_needed)), Vec::new());
        while !pending.is_empty() {
            let is_ready =
                |&point: &usize| pending.iter().all(|&other| !reaches[point][other] || reaches[other][point]);
            let (ready, later): (Vec<usize>, _) = pending.iter().copied().partition(is_ready);
            turns.push(Turn {
                points: ready.iter().map(|&point| points[point].name.as_str()).collect(),
                is_recursive: ready.iter().any(|&point| reaches[point][point]),
            });
            pending = later;
        }
        Ok(Extensions { files, checked: added.len(), turns })
    }

    /// The built-in relations that the turns read.
    pub fn reads(&self) -> Vec<&'static str> {
        self.turns.iter().flat_map(|turn| self.reads_in(turn)).collect()
    }

    fn reads_in(&self, turn: &Turn) -> Vec<&'static str> {
        let feeds = self.files.iter().flat_map(|file| file.feeds_in(turn));
        feeds.flat_map(|feed| &feed.reads).map(|read| read.relation.name.as_str()).collect()
    }

    /// Supplies the rows of every point.
    pub fn feed(&self, session: &mut Session, limits: Limits) -> Result<(), Error> {
        if self.turns.is_empty() {
            return Ok(());
        }
        let (database, interner) = (session.results().database.clone(), session.results().solver.interner().clone());
        // A fault in an input file shows before the slow work starts.
        let inputs = self.files.iter().map(|file| file.read_inputs(&database, &interner));
        let inputs = inputs.collect::<Result<Vec<_>, _>>()?;
        let mut left = limits;
        for turn in &self.turns {
            loop {
                session.complete(&self.reads_in(turn))?;
                let (started, mut derived) = (Instant::now(), Vec::new());
                for (file, inputs) in self.files.iter().zip(&inputs) {
                    derived.extend(file.take_turn(turn, inputs.clone(), session.results(), left).map_err(|error| {
                        let Error::OutOfTime { relation, rows, .. } = error else { return error };
                        Error::OutOfTime { relation, rows, limit: limits.time }
                    })?);
                }
                left.time = left.time.saturating_sub(started.elapsed());
                let mut has_grown = false;
                for (point, rows) in derived {
                    has_grown |= session.supply(point, &rows)?;
                }
                if !(has_grown && turn.is_recursive) {
                    break;
                }
            }
        }
        for file in &self.files[..self.checked] {
            let reads = Vec::from_iter(file.feeds.iter().flat_map(|feed| &feed.reads));
            let table =
                |id: RelationId| session.results().find_table(&reads.iter().find(|read| read.id == id)?.relation.name);
            file.warn(file.unmatched_in(&table, &interner), &*database.listener);
        }
        Ok(())
    }
}

impl RuleFile {
    fn feeds_in(&self, turn: &Turn) -> impl Iterator<Item = &Feed> + Clone {
        self.feeds.iter().filter(|feed| turn.points.contains(&feed.point.name.as_str()))
    }

    /// The rows that it gives to the points of `turn`.
    fn take_turn(
        &self,
        turn: &Turn,
        mut tables: Vec<Table>,
        results: &Results,
        limits: Limits,
    ) -> Result<Vec<(&'static str, Table)>, Error> {
        let feeds = self.feeds_in(turn);
        let wanted = Vec::from_iter(feeds.clone().map(|feed| feed.id));
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let mut reads = Vec::from_iter(feeds.clone().flat_map(|feed| &feed.reads));
        reads.sort_by_key(|read| read.id);
        reads.dedup_by_key(|read| read.id);
        reads.iter().for_each(|read| tables[read.id.0].append(results.table(&read.relation.name)));
        let solver = self.complete(tables, &wanted, &results.database, results.solver.interner(), limits)?;
        let rows = |feed: &Feed| Table::clone(solver.rows(feed.id).expect("it has been solved"));
        Ok(feeds.clone().map(|feed| feed.point.name.as_str()).zip(feeds.map(rows)).collect())
    }
}

fn edges<'rules>(files: &[&'rules RuleFile], points: &[&'static Relation]) -> Vec<Edge<'rules>> {
    let mut edges = Vec::new();
    for (from, &point) in points.iter().enumerate() {
        let feeds = files.iter().flat_map(|&file| file.feeds.iter().map(move |feed| (file, feed)));
        let own = feeds.filter(|(_, feed)| feed.point.name == point.name);
        let reads = own.flat_map(|(file, feed)| feed.reads.iter().map(move |read| (read.relation, Some((file, read)))));
        for (used, read) in reads.chain([(point, None)]) {
            let needed = Dependencies::of(&[&used.name]);
            for (to, target) in points.iter().enumerate() {
                if needed.contains(&target.name) && (read.is_some() || to != from) {
                    // Within one group the built-in rules are monotone too.
                    edges.push(Edge {
                        from,
                        to,
                        read,
                        crosses_analysis: used.declared.stratum != target.declared.stratum,
                    });
                }
            }
        }
    }
    edges
}

fn refuse_cycles(edges: &[Edge], points: &[&Relation], reaches: &[Vec<bool>]) -> Result<(), Error> {
    let cyclic = Vec::from_iter(edges.iter().filter(|edge| reaches[edge.to][edge.from]));
    let is_unordered = |edge: &Edge| edge.crosses_analysis || edge.read.is_some_and(|(_, read)| !read.is_monotone);
    let faults = cyclic.iter().filter(|edge| is_unordered(edge));
    let Some(fault) = faults.min_by_key(|edge| edge.read.is_none()) else { return Ok(()) };
    let in_cycle = cyclic.iter().filter(|edge| reaches[fault.to][edge.from] && reaches[edge.to][fault.from]);
    let (edge, (file, read)) = std::iter::once(fault)
        .chain(in_cycle)
        .find_map(|edge| Some((edge, edge.read?)))
        .expect("the built-in rules alone have no such cycle");

    let (from, to, used) = (&points[edge.from].name, &points[edge.to].name, &read.relation.name);
    let through = if fault.crosses_analysis { "the built-in rules" } else { "a negation or an aggregate" };
    let mut steps = vec![format!("it is derived from `{used}`")];
    steps.extend((used != to).then(|| format!("which is computed from `{to}`")));
    steps.extend((to != from).then(|| format!("which depends on `{from}`")));
    let message = format!("`{from}` depends on itself through {through}: {}", steps.join(", "));
    let help = format!("`{from}` must be complete before `{used}` is; derive it from something else");
    let error = Diagnostic::error(read.rule, message).with_help(help);
    Err(Error::RuleFile { report: file.sources.render(&[error], false) })
}
