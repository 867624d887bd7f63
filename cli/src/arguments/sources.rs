//! The flags of every command that reads source.

use std::path::PathBuf;

use clap::Args;
use hornbeam_analysis::Selection;

#[derive(Debug, Args)]
pub struct Sources {
    /// A project's folder, or one source file
    #[arg(default_value = ".")]
    pub path: PathBuf,
    /// Leave out the paths that match, written as in .gitignore (repeatable)
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Analyse the paths that match although they are ignored, in node_modules, minified or oversized (repeatable)
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
}

impl Sources {
    pub fn selection(&self) -> Selection {
        Selection { exclude: self.exclude.clone(), include: self.include.clone() }
    }
}
