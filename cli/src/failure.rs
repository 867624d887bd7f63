//! Turns errors into a cause and a next step.

use std::io;
use std::path::Path;

use hornbeam_analysis::Error;

use crate::wording::did_you_mean;

/// A reason to stop with exit code 2.
#[derive(Debug)]
pub struct Failure {
    pub message: String,
    pub help: Option<String>,
}

impl Failure {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Failure {
        Failure { message: message.into(), help: Some(help.into()) }
    }

    pub fn writing(path: &Path, error: &io::Error) -> Failure {
        Failure { message: format!("cannot write {}: {error}", path.display()), help: None }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let help = match &error {
            Error::MissingPath { near, .. } => {
                did_you_mean(near).unwrap_or_else(|| "check the spelling; paths start from the current folder".into())
            }
            Error::NoSource { .. } => "give a .java, .js, .jsx, .mjs or .cjs file, or a folder that holds some".into(),
            Error::NotSourceFile { .. } => "give a .java, .js, .jsx, .mjs or .cjs file".into(),
            Error::Glob { .. } => "globs are written as in .gitignore, such as 'test/' or '**/*.spec.js'".into(),
            Error::NoDatabase { .. } => "run `hornbeam facts PATH` first, or name another database with --db".into(),
            Error::UnusableDatabase { .. } => "run `hornbeam facts PATH` to rebuild it".into(),
            Error::NewerDatabase { .. } => "upgrade Hornbeam, or name another database with --db".into(),
            Error::UnknownRelation { name, .. } if name.ends_with(".dl") => {
                "rule files cannot be run yet; give a relation or a goal".into()
            }
            Error::UnknownRelation { near, .. } => match did_you_mean(near) {
                Some(near) => format!("{near} `hornbeam schema` lists them all"),
                None => "`hornbeam schema` lists the relations".into(),
            },
            Error::WrongArity { relation, columns, .. } => {
                format!("write `{relation}({})`, with `_` for each column that does not matter", columns.join(", "))
            }
            Error::Goal { .. } => r#"a goal looks like 'call_graph(_, _, "App.main", callee, _, _, _)'"#.into(),
            Error::Threads(_) => "ask for fewer with --jobs".into(),
            _ => return Failure { message: error.to_string(), help: None },
        };
        Failure::new(error.to_string(), help)
    }
}
