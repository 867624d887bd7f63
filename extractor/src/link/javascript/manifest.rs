//! Reads a `package.json`, as far as it steers module resolution.

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

/// JSON whose objects keep their order, which decides between conditions.
#[derive(Clone)]
pub enum Json {
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
    /// `null`, a number or a boolean.
    Other,
}

impl Json {
    pub fn parse(bytes: &[u8]) -> Option<Json> {
        serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).ok()
    }

    pub fn get(&self, key: &str) -> Option<&Json> {
        let Json::Object(entries) = self else { return None };
        entries.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn text(&self) -> Option<&str> {
        if let Json::Text(text) = self { Some(text) } else { None }
    }

    /// The items of a list, or else the value alone.
    pub fn items(&self) -> &[Json] {
        if let Json::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}

pub struct Manifest(Json);

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Option<Manifest> {
        Json::parse(bytes).map(Manifest)
    }

    fn get(&self, key: &str) -> Option<&Json> {
        self.0.get(key)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }

    /// The targets that `exports` gives for `subpath` (`.` or `./x`), best first. `None` if there is no such field.
    pub fn exports(&self, subpath: &str, conditions: &[&str]) -> Option<Vec<String>> {
        Some(match self.get("exports")? {
            Json::Other => return None,
            Json::Object(entries) if entries.iter().any(|(key, _)| key.starts_with('.')) => {
                look_up(entries, subpath, conditions)
            }
            main if subpath == "." => targets(main, None, conditions),
            _ => Vec::new(),
        })
    }

    /// The targets that `imports` gives for a specifier that starts with `#`, best first.
    pub fn imports(&self, specifier: &str, conditions: &[&str]) -> Vec<String> {
        match self.get("imports") {
            Some(Json::Object(entries)) => look_up(entries, specifier, conditions),
            _ => Vec::new(),
        }
    }
}

/// Finds the exact key, or else the pattern with the longest text before its `*`.
pub fn look_up(entries: &[(String, Json)], key: &str, conditions: &[&str]) -> Vec<String> {
    if let Some((_, target)) = entries.iter().find(|(exact, _)| exact == key) {
        return targets(target, None, conditions);
    }
    let matches = entries.iter().filter_map(|(pattern, target)| {
        let (before, after) = pattern.split_once('*')?;
        Some(((before.len(), after.len()), target, key.strip_prefix(before)?.strip_suffix(after)?))
    });
    let best = matches.max_by_key(|(rank, ..)| *rank);
    best.map(|(_, target, wildcard)| targets(target, Some(wildcard), conditions)).unwrap_or_default()
}

fn targets(target: &Json, wildcard: Option<&str>, conditions: &[&str]) -> Vec<String> {
    let inner = |target| targets(target, wildcard, conditions);
    match target {
        Json::Text(path) => vec![wildcard.map_or_else(|| path.clone(), |wildcard| path.replace('*', wildcard))],
        Json::List(choices) => choices.iter().flat_map(inner).collect(),
        Json::Object(choices) => {
            let chosen = choices.iter().filter(|(condition, _)| conditions.contains(&condition.as_str()));
            chosen.flat_map(|(_, target)| inner(target)).collect()
        }
        Json::Other => Vec::new(),
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Json, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

struct JsonVisitor;

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Json;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any JSON value")
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Json::Object)
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Other)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Json, E> {
        Ok(Json::Other)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Json, E> {
        Ok(Json::Other)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Json, E> {
        Ok(Json::Other)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Json, E> {
        Ok(Json::Other)
    }
}
