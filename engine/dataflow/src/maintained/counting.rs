//! The dataflow of a stratum without recursion: a row holds while it has a derivation.

use std::cell::RefCell;
use std::rc::Rc;

use differential_dataflow::operators::ThresholdTotal;
use differential_dataflow::operators::arrange::arrangement::arrange_core;
use differential_dataflow::trace::implementations::{KeyBatcher, KeySpine};
use hornbeam_eval::Changes;
use hornbeam_eval::store::Row;
use timely::WorkerConfig;
use timely::communication::Allocator;
use timely::dataflow::channels::pact::Pipeline;
use timely::dataflow::operators::{Input, Probe};
use timely::dataflow::{InputHandleVec, ProbeHandle};
use timely::worker::Worker;

use super::weights::{Derivations, Weights};

pub type Epoch = u32;

pub struct Counting {
    input: InputHandleVec<Epoch, ((Row, ()), Epoch, i32)>,
    probe: ProbeHandle<Epoch>,
    output: Rc<RefCell<Weights>>,
    worker: Worker,
}

/// Each dataflow has its own, so that a step looks at no other.
pub fn worker() -> Worker {
    Worker::new(WorkerConfig::default(), Allocator::Thread(Default::default()), None)
}

impl Counting {
    pub fn new() -> Self {
        let (mut worker, mut input, probe) = (worker(), InputHandleVec::new(), ProbeHandle::new());
        let output = Rc::new(RefCell::new(Weights::new(0)));
        let sink = output.clone();
        worker.dataflow::<Epoch, _, _>(|scope| {
            let derivations = scope.input_from(&mut input);
            arrange_core::<_, _, _, KeySpine<Row, Epoch, i32>>(derivations, Pipeline, "Count", KeyBatcher::new)
                .distinct_total_core::<i32>()
                .inspect(move |(row, _, weight)| sink.borrow_mut().add(row, *weight))
                .inner
                .probe_with(&probe);
        });
        Self { input, probe, output, worker }
    }

    pub fn epoch(&mut self, derivations: Vec<Derivations>, arity: usize) -> Changes {
        let now = *self.input.time();
        self.output.replace(Weights::new(arity));
        for Derivations { rows, .. } in derivations {
            self.input.send_batch(&mut rows.into_iter().map(|(row, weight)| ((row, ()), now, weight)).collect());
        }
        self.input.advance_to(now + 1);
        while self.probe.less_equal(&now) {
            self.worker.step();
        }
        self.output.replace(Weights::new(arity)).changes()
    }
}
