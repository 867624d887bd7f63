//! Phrases that several messages share.

use hornbeam_analysis::Database;

use crate::arguments::DEFAULT_DATABASE;

/// `1234567` as `1,234,567`.
pub fn grouped(number: usize) -> String {
    indicatif::HumanCount(number as u64).to_string()
}

/// A number with its noun, which takes an `s` in the plural.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The first few items, and how many more there are.
pub fn some_of(items: &[impl ToString]) -> String {
    const SHOWN: usize = 5;
    let shown = items.iter().take(SHOWN).map(ToString::to_string).collect::<Vec<_>>().join(", ");
    if items.len() > SHOWN { format!("{shown} and {} more", grouped(items.len() - SHOWN)) } else { shown }
}

pub fn did_you_mean(near: &[String]) -> Option<String> {
    let quoted: Vec<String> = near.iter().map(|name| format!("`{name}`")).collect();
    (!near.is_empty()).then(|| format!("did you mean {}?", quoted.join(" or ")))
}

/// `text` with its control characters spelled out, so that analysed code can neither break a line nor steer a terminal.
pub fn printable(text: &str) -> std::borrow::Cow<'_, str> {
    // These reorder the text around them.
    let is_unsafe =
        |letter: char| letter.is_control() || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let spell = |letter: char| if is_unsafe(letter) { letter.escape_debug().collect() } else { String::from(letter) };
    text.chars().map(spell).collect::<String>().into()
}

/// A command line that the user can paste to run `arguments` on this database.
pub fn invocation(database: &Database, arguments: &str) -> String {
    match database.folder().to_string_lossy() {
        folder if folder == DEFAULT_DATABASE => format!("hornbeam {arguments}"),
        folder => format!("hornbeam {arguments} --db {}", shell_word(&folder)),
    }
}

pub fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
