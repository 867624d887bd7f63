//! The files that a `package.json` names as entry points.

use serde_json::Value;

/// What Node tries after a path that names no file.
const SCRIPT_ENDINGS: [&str; 5] = ["", ".js", ".ts", "/index.js", "/index.ts"];

pub fn entry_points(text: &str) -> Vec<String> {
    let package: Value = serde_json::from_str(text).unwrap_or_default();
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
