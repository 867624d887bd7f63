//! The user's globs, which are written as in `.gitignore`.

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::Error;

/// Shells complete a path as `./src`, which `.gitignore` spells `/src`.
fn anchored(glob: &str) -> String {
    let glob = glob.trim_end();
    glob.strip_prefix("./").map_or_else(|| glob.to_owned(), |rest| format!("/{rest}"))
}

pub fn validate_glob(glob: &str) -> Result<(), Error> {
    globs([glob.to_owned()].into_iter()).map(drop)
}

pub fn globs(patterns: impl Iterator<Item = String>) -> Result<Gitignore, Error> {
    let invalid = |glob: &str, error: ignore::Error| {
        let reason = if let ignore::Error::Glob { err, .. } = error { err } else { error.to_string() };
        Error::Glob { glob: glob.to_owned(), reason }
    };
    let mut builder = GitignoreBuilder::new(".");
    builder.allow_unclosed_class(false);
    for glob in patterns {
        builder.add_line(None, &anchored(&glob)).map_err(|error| invalid(&glob, error))?;
    }
    builder.build().map_err(|error| invalid("", error))
}

/// The folders that lead to what `glob` names: `/a` and `/a/b` for `a/b/*.js`.
pub fn prefixes(glob: &str) -> Vec<String> {
    let glob = anchored(glob);
    let glob = glob.trim_matches('/');
    let prefixes = glob.match_indices('/').map(|(index, _)| &glob[..index]);
    prefixes.filter(|&prefix| prefix != "**").map(|prefix| format!("/{prefix}")).collect()
}
