//! Matches what two sides have in common, one for one, so that a second copy of something old is left over.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::moves::Moves;
use crate::finding::Anchor;
use crate::{Finding, Place};

/// What is still unmatched on each side.
pub struct Leftovers<T> {
    pub old: Vec<T>,
    pub new: Vec<T>,
}

impl<T> Leftovers<T> {
    /// Takes out the items whose keys agree, earlier ones first. An old item without a key stays.
    pub fn cancel<K: Ord>(&mut self, old_key: impl Fn(&T) -> Option<K>, new_key: impl Fn(&T) -> K) {
        self.cancel_if(old_key, new_key, |_, _| true);
    }

    /// The same, for an old and a new item that also `fit`.
    fn cancel_if<K: Ord>(
        &mut self,
        old_key: impl Fn(&T) -> Option<K>,
        new_key: impl Fn(&T) -> K,
        fit: impl Fn(&T, &T) -> bool,
    ) {
        let mut waiting: BTreeMap<K, VecDeque<usize>> = BTreeMap::new();
        for (index, key) in self.old.iter().enumerate().filter_map(|(index, it)| Some((index, old_key(it)?))) {
            waiting.entry(key).or_default().push_back(index);
        }
        let mut is_left = vec![true; self.old.len()];
        self.new.retain(|item| {
            let partner = waiting
                .get_mut(&new_key(item))
                .and_then(|twins| twins.remove(twins.iter().position(|&index| fit(&self.old[index], item))?));
            partner.inspect(|&index| is_left[index] = false).is_none()
        });
        let mut is_left = is_left.into_iter();
        self.old.retain(|_| is_left.next() == Some(true));
    }
}

/// A sink with one of its sources. In a finding that is no flow, both are the finding itself.
#[derive(Clone, Copy)]
struct Pair<'a> {
    index: usize,
    rule: &'a str,
    sink: (&'a Place, &'a Anchor),
    source: (&'a Place, &'a Anchor),
}

fn pairs<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Pair<'a>> {
    let mut pairs = Vec::new();
    for (index, finding) in findings.into_iter().enumerate() {
        let (rule, own) = (finding.rule.as_str(), (&finding.place, &finding.anchor));
        let flows = finding.flows.iter().map(|flow| ((own.0, &flow.sink), (&flow.from, &flow.source)));
        let ends = flows.chain(finding.flows.is_empty().then_some((own, own)));
        pairs.extend(ends.map(|(sink, source)| Pair { index, rule, sink, source }));
    }
    pairs
}

/// How much of the surroundings of equal code must agree.
#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    Line,
    Function,
    /// The code has moved within its file, or its function has another name.
    File,
    /// Its function has moved to another file or class.
    Name,
}

/// From the closest match to the loosest, for the sink and for the source.
const ROUNDS: [(Likeness, Likeness); 9] = {
    use Likeness::{File, Function, Line, Name};
    [
        (Line, Line),
        (Line, Function),
        (Function, Line),
        (Function, Function),
        (Function, File),
        (File, File),
        (Name, Name),
        (File, Name),
        (Name, File),
    ]
};

fn key<'a>(likeness: Likeness, anchor: &'a Anchor, file: &'a str, line: u32) -> (&'a str, &'a str, &'a str, u32) {
    match likeness {
        Likeness::Line => (&anchor.code, file, &anchor.scope, line),
        Likeness::Function => (&anchor.code, file, &anchor.scope, 0),
        Likeness::File => (&anchor.code, file, "", 0),
        Likeness::Name => (&anchor.code, "", anchor.scope.rsplit('.').next().unwrap_or_default(), 0),
    }
}

/// The findings that only one side has, by their index.
pub struct Unmatched {
    /// Those of which no pair is left in the head.
    pub gone: BTreeSet<usize>,
    /// Those with a pair that the base lacks, each with the sources of such pairs.
    pub new: BTreeMap<usize, BTreeSet<Place>>,
}

pub fn unmatched<'a>(
    old: impl IntoIterator<Item = &'a Finding>,
    new: impl IntoIterator<Item = &'a Finding>,
    moves: &Moves<'a>,
) -> Unmatched {
    let edits = moves.edits;
    let mut left = Leftovers { old: pairs(old), new: pairs(new) };
    let counts = |pairs: &[Pair]| {
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        pairs.iter().for_each(|pair| *counts.entry(pair.index).or_default() += 1);
        counts
    };
    let before = counts(&left.old);
    let old_key = |likeness, (place, anchor): (&'a Place, &'a Anchor)| {
        let line = if likeness == Likeness::Line { edits.new_line(&place.file, place.line)? } else { 0 };
        Some(key(likeness, anchor, edits.new_path(&place.file), line))
    };
    let new_key = |likeness, (place, anchor): (&'a Place, &'a Anchor)| key(likeness, anchor, &place.file, place.line);
    for (sink, source) in ROUNDS {
        left.cancel_if(
            |pair| Some((pair.rule, old_key(sink, pair.sink)?, old_key(source, pair.source)?)),
            |pair| (pair.rule, new_key(sink, pair.sink), new_key(source, pair.source)),
            |old, new| moves.lead_from(old.source.1, new.source.1) && moves.lead_from(old.sink.1, new.sink.1),
        );
    }
    // Code that has gained a route is new, but what it was has not gone.
    let mut widened = Leftovers { old: left.old, new: left.new.clone() };
    let function = Likeness::Function;
    widened.cancel_if(
        |pair| Some((pair.rule, old_key(function, pair.sink)?, old_key(function, pair.source)?)),
        |pair| (pair.rule, new_key(function, pair.sink), new_key(function, pair.source)),
        |old, new| old.source.1.serves_only(&new.source.1.routes) && old.sink.1.serves_only(&new.sink.1.routes),
    );
    let gone = counts(&widened.old).into_iter().filter(|(index, count)| before[index] == *count);
    let mut new: BTreeMap<usize, BTreeSet<Place>> = BTreeMap::new();
    left.new.iter().for_each(|pair| _ = new.entry(pair.index).or_default().insert(pair.source.0.clone()));
    Unmatched { gone: gone.map(|(index, _)| index).collect(), new }
}
