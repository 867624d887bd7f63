//! Rebuilds, from solved relations, how taint reaches each sink.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Place, Results};

/// The relations that [`flows`] reads.
pub const RELATIONS: &[&str] = &["taint_flows"];

/// All that reaches one sink under one rule.
pub struct Flow {
    pub rule: String,
    pub sink: Place,
    /// Sorted and distinct.
    pub sources: Vec<Place>,
    /// From one of the sources to the sink, each with a note.
    pub steps: Vec<(Place, String)>,
}

/// The flows, in an order that does not depend on interning.
pub fn flows(results: &Results) -> Vec<Flow> {
    let place = |file, line| Place { file: results.text(file).to_owned(), line };
    let mut sinks: BTreeMap<(Place, &str), BTreeSet<Place>> = BTreeMap::new();
    for row in results.table("taint_flows").rows() {
        sinks.entry((place(row[3], row[4]), results.text(row[0]))).or_default().insert(place(row[1], row[2]));
    }
    let flows = sinks.into_iter().map(|((sink, rule), sources)| {
        let sources = Vec::from_iter(sources);
        let steps = vec![(sources[0].clone(), "the source".to_owned()), (sink.clone(), "the sink".to_owned())];
        Flow { rule: rule.to_owned(), sink, sources, steps }
    });
    flows.collect()
}
