//! Java's `.properties` format, as `java.util.Properties` reads it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

const BLANKS: [char; 3] = [' ', '\t', '\u{C}'];
const LANGUAGES: &str = "ar bg bn ca cs da de el en es et eu fa fi fr gl he hi hr hu id in it iw ja ko lt lv ms nb nl \
                         no pl pt ro ru sk sl sr sv ta th tr uk vi zh";
const TRANSLATION_WORDS: [&str; 8] = ["message", "label", "string", "bundle", "i18n", "l10n", "locale", "translation"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Property {
    /// Where the key starts.
    pub line: u32,
    pub key: String,
    pub value: String,
}

/// The properties in `text`, sorted by key, and the lines of those with a malformed `\u` escape. Of equal keys the last
/// one counts.
pub fn parse(text: &str) -> (Vec<Property>, Vec<u32>) {
    let (mut properties, mut malformed) = (BTreeMap::new(), Vec::new());
    let mut lines = (1..).zip(text.lines().map(|line| line.trim_start_matches(BLANKS)));
    while let Some((line, first)) = lines.next() {
        if first.starts_with(['#', '!']) {
            continue;
        }
        let (mut entry, mut last) = (first.to_owned(), first);
        while last.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 {
            entry.pop();
            last = lines.next().map_or("", |(_, next)| next);
            entry.push_str(last);
        }
        if entry.is_empty() {
            continue;
        }
        let (key, value) = split(&entry);
        match unescape(key).zip(unescape(value)) {
            Some((key, value)) => drop(properties.insert(key.clone(), Property { line, key, value })),
            None => malformed.push(line),
        }
    }
    (properties.into_values().collect(), malformed)
}

fn split(entry: &str) -> (&str, &str) {
    let mut is_escaped = false;
    let end = entry.find(|letter| {
        let ends_key = !is_escaped && (letter == '=' || letter == ':' || BLANKS.contains(&letter));
        is_escaped = !is_escaped && letter == '\\';
        ends_key
    });
    let (key, rest) = entry.split_at(end.unwrap_or(entry.len()));
    let rest = rest.trim_start_matches(BLANKS);
    (key, rest.strip_prefix(['=', ':']).unwrap_or(rest).trim_start_matches(BLANKS))
}

fn unescape(text: &str) -> Option<String> {
    // Two escapes may be the halves of one character.
    let mut units = Vec::new();
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        let letter = match if letter == '\\' { letters.next() } else { None } {
            Some('u') => {
                units.push((0..4).try_fold(0, |unit, _| Some(unit * 16 + letters.next()?.to_digit(16)? as u16))?);
                continue;
            }
            Some('t') => '\t',
            Some('n') => '\n',
            Some('r') => '\r',
            Some('f') => '\u{C}',
            escaped => escaped.unwrap_or(letter),
        };
        units.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
    }
    Some(String::from_utf16_lossy(&units))
}

/// Drops the translations of resource bundles, which are large and configure nothing.
///
/// `db_it.properties` may be for integration tests, so a locale needs a telling path or other locales beside it.
pub fn drop_translations(paths: &mut Vec<String>) {
    let mut locales: BTreeMap<String, usize> = BTreeMap::new();
    paths.iter().filter_map(|path| bundle(path)).for_each(|bundle| *locales.entry(bundle.to_owned()).or_default() += 1);
    let is_telling = |bundle: &str| TRANSLATION_WORDS.iter().any(|word| bundle.to_lowercase().contains(word));
    paths.retain(|path| !bundle(path).is_some_and(|bundle| locales[bundle] > 2 || is_telling(bundle)));
}

/// `a/b` for `a/b_pt.properties` and `a/b_pt_BR.properties`.
fn bundle(path: &str) -> Option<&str> {
    let (mut name, mut suffix) = path.rsplit_once('.')?.0.rsplit_once('_')?;
    if suffix.len() == 2 && suffix.bytes().all(|byte| byte.is_ascii_uppercase()) {
        (name, suffix) = name.rsplit_once('_')?;
    }
    LANGUAGES.split(' ').any(|language| language == suffix).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_escapes_and_continuations_follow_the_format() {
        let cases = [
            ("a=b", "a", "b"),
            ("  a \t: b c ", "a", "b c "),
            ("a b=c", "a", "b=c"),
            ("a = = b", "a", "= b"),
            ("a", "a", ""),
            ("=b", "", "b"),
            (r"a\ b\:c\==\ d", "a b:c=", " d"),
            (r"a\\=b\\", r"a\", r"b\"),
            ("a=b, \\\n    # c\\\n\td", "a", "b, # cd"),
            ("# no continuation \\\n! here\n\na=b # c\\", "a", "b # c"),
            (r"a=\u00e9\t\q\uD83D\uDE00", "a", "é\tq😀"),
            ("a=first\na=last", "a", "last"),
        ];
        for (text, key, value) in cases {
            let (properties, malformed) = parse(text);
            let found: Vec<_> = properties.iter().map(|property| (&*property.key, &*property.value)).collect();
            assert_eq!((found, malformed), (vec![(key, value)], vec![]), "{text}");
        }
    }

    #[test]
    fn a_malformed_escape_costs_only_its_entry() {
        let (properties, malformed) = parse("a=\\\n  1\npath=C:\\users\nb=2\n");
        assert_eq!(Vec::from_iter(properties.iter().map(|property| property.line)), [1, 4]);
        assert_eq!(malformed, [3]);
    }
}
