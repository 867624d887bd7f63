//! What a `package.json` and the lock files of npm, Yarn and pnpm say.

use serde_json::Value;

use crate::kit::package::{Package, PackageFile, Parsed, range_version};

pub const FILES: &[PackageFile] = &[
    PackageFile { name: "package.json", read: manifest },
    PackageFile { name: "package-lock.json", read: npm_lock },
    PackageFile { name: "npm-shrinkwrap.json", read: npm_lock },
    PackageFile { name: "yarn.lock", read: yarn_lock },
    PackageFile { name: "pnpm-lock.yaml", read: pnpm_lock },
];

/// What Node tries after a path that names no file.
const SCRIPT_ENDINGS: [&str; 5] = ["", ".js", ".ts", "/index.js", "/index.ts"];

const DEPENDENCIES: [&str; 4] = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn manifest(text: &str) -> Parsed {
    let package: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let dependencies = DEPENDENCIES.iter().flat_map(|key| entries(&package[key]));
    Ok(Package {
        name: Some(package["name"].as_str().unwrap_or_default().to_owned()),
        is_private: package["private"] == true || package["private"] == "true",
        entry_points: entry_points(&package),
        dependencies: dependencies
            .map(|(name, range)| (name.clone(), range_version(range.as_str().unwrap_or_default(), 3)))
            .collect(),
        ..Package::default()
    })
}

fn entry_points(package: &Value) -> Vec<String> {
    let mut pending = Vec::from(["main", "module", "browser", "bin", "exports"].map(|key| &package[key]));
    let mut paths = Vec::from_iter(package["scripts"]["start"].as_str().unwrap_or_default().split_whitespace());
    while let Some(value) = pending.pop() {
        match value {
            Value::String(path) => paths.push(path),
            Value::Array(items) => pending.extend(items),
            Value::Object(entries) => pending.extend(entries.values()),
            _ => {}
        }
    }
    paths.iter().flat_map(|path| SCRIPT_ENDINGS.map(|ending| format!("{path}{ending}"))).collect()
}

/// Newer ones list `packages` by their paths, and older ones nest `dependencies`.
fn npm_lock(text: &str) -> Parsed {
    let lock: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let listed = entries(&lock["packages"]).filter_map(|(path, it)| Some((path.rsplit_once("node_modules/")?.1, it)));
    let (mut found, mut pending) = (Vec::from_iter(listed), vec![&lock]);
    while let Some(outer) = pending.pop() {
        for (name, inner) in entries(&outer["dependencies"]) {
            found.push((name, inner));
            pending.push(inner);
        }
    }
    Ok(Package::locking(found.into_iter().filter_map(|(name, it)| locked(name, it["version"].as_str()?))))
}

/// Links, archives and repositories have no version.
fn locked(name: &str, version: &str) -> Option<(String, String)> {
    version.starts_with(|letter: char| letter.is_ascii_digit()).then(|| (name.to_owned(), version.to_owned()))
}

/// Splits `@scope/name` or `name` from what follows the next of `separators`.
fn split_name<'a>(text: &'a str, separators: &[char]) -> Option<(&'a str, &'a str)> {
    let start = if text.starts_with('@') { text.find('/')? + 1 } else { 0 };
    let end = start + text[start..].find(separators)?;
    Some((&text[..end], &text[end + 1..]))
}

/// An entry starts at the margin with `name@range`, and has its `version` one level in.
fn yarn_lock(text: &str) -> Parsed {
    let (mut name, mut found) = (None, Vec::new());
    for line in text.lines() {
        if !line.starts_with(' ') {
            name = split_name(line.trim_start_matches('"'), &['@']).map(|(name, _)| name);
        } else if let Some((name, version)) = name.zip(line.strip_prefix("  version")) {
            found.extend(locked(name, version.trim_matches([':', ' ', '"'])));
        }
    }
    Ok(Package::locking(found))
}

/// The keys under `packages` are `name@version`, or in older ones `/name/version`. Their peers may follow.
fn pnpm_lock(text: &str) -> Parsed {
    let section = text.lines().skip_while(|line| line.trim_end() != "packages:").skip(1);
    let section = section.take_while(|line| line.is_empty() || line.starts_with(' '));
    let keys = section.filter_map(|line| line.strip_prefix("  ")).filter(|key| !key.starts_with(' '));
    Ok(Package::locking(keys.filter_map(|key| {
        let (name, rest) = split_name(key.trim_start_matches(['\'', '"', '/']), &['@', '/'])?;
        locked(name, rest.split(['(', '_', ':', '\'', '"']).next()?)
    })))
}
