//! The values of `--engine`.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub enum Engine {
    /// The built-in rules compiled, and rule files on dataflow
    #[default]
    Auto,
    /// Compile rule files too, with cargo, once for each content
    Compiled,
    /// Run the built-in rules too on differential dataflow
    Dataflow,
}

impl From<Engine> for hornbeam_analysis::Engine {
    fn from(engine: Engine) -> Self {
        match engine {
            Engine::Auto => Self::Auto,
            Engine::Compiled => Self::Compiled,
            Engine::Dataflow => Self::Dataflow,
        }
    }
}
