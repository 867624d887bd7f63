//! Evaluates groups on differential dataflow, from the plan that their ascent code was generated from.

use hornbeam_dataflow::{Evaluator, Settings};
use hornbeam_datalog::Program;
use hornbeam_runtime::Evaluation;

use super::{Backend, Request};

pub struct DataflowBackend {
    program: &'static Program,
    evaluator: Evaluator,
    workers: usize,
    profile: bool,
}

impl DataflowBackend {
    /// `program` must be the one that the solver's catalogue describes. With `profile`, each rule is timed.
    pub fn new(program: &'static Program, workers: usize, profile: bool) -> Self {
        Self { program, evaluator: Evaluator::default(), workers, profile }
    }
}

impl Backend for DataflowBackend {
    fn evaluate(&mut self, request: &Request, upcoming: &[usize]) -> Evaluation {
        let settings = Settings { workers: self.workers, budget: request.budget, profile: self.profile };
        self.evaluator.evaluate(self.program, request.group, upcoming, request.tables, request.interner, &settings)
    }
}
