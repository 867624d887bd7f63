//! Reads the paths that a Rust file names. It relies on the layout that rustfmt gives.

/// The names between `::`.
pub type RustPath = Vec<String>;

pub struct File {
    /// Every path of several names, in `use` or elsewhere.
    pub named: Vec<RustPath>,
    /// Those that `use` brings into the file's own scope, from where others can name them.
    pub imported: Vec<RustPath>,
}

/// Unit tests may use anything, so they are left out.
pub fn read(text: &str) -> File {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = Vec::from_iter(code.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n");
    let (mut file, mut rest) = (File { named: Vec::new(), imported: Vec::new() }, code.as_str());
    while let Some(start) = rest.find(is_in_name) {
        let before = &code[..code.len() - rest.len() + start];
        let is_import = before.ends_with("use ") && !before.rsplit('\n').next().unwrap().starts_with(' ');
        let mut paths = Vec::new();
        rest = tree(&rest[start..], Vec::new(), &mut paths);
        paths.retain(|path| path.len() > 1);
        file.imported.extend(paths.iter().filter(|_| is_import).cloned());
        file.named.extend(paths);
    }
    file
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Adds the paths of the `a::{b, c::d}` that `text` starts with, and gives the text after it.
fn tree<'a>(text: &'a str, mut prefix: RustPath, paths: &mut Vec<RustPath>) -> &'a str {
    if let Some(mut rest) = text.strip_prefix('{') {
        while let Some(start) = rest.find(|letter| is_in_name(letter) || letter == '}') {
            if let Some(after) = rest[start..].strip_prefix('}') {
                return after;
            }
            rest = tree(&rest[start..], prefix.clone(), paths);
        }
        return rest;
    }
    let (name, rest) = text.split_at(text.find(|letter| !is_in_name(letter)).unwrap_or(text.len()));
    prefix.extend((!name.is_empty() && (name != "self" || prefix.is_empty())).then(|| name.to_owned()));
    match rest.strip_prefix("::").filter(|_| !name.is_empty()) {
        Some(rest) => tree(rest, prefix, paths),
        None => {
            paths.push(prefix);
            rest
        }
    }
}
