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

/// Whether `letter` can steer a terminal, or reorder the text around it.
fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// CSV or JSON that a terminal can show. The escapes are those of JSON, so that stays what it was.
pub fn for_terminal(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_unsafe(letter) && !matches!(letter, '\n' | '\t') {
            shown += &format!("\\u{:04x}", u32::from(letter));
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// `text` with its control characters spelled out, so that analysed code can neither break a line nor steer a terminal.
pub fn printable(text: &str) -> std::borrow::Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let spell = |letter: char| if is_unsafe(letter) { letter.escape_debug().collect() } else { String::from(letter) };
    text.chars().map(spell).collect::<String>().into()
}

/// Lines of text in which a CI runner finds no command: it obeys `::name::` at a line's start and `##[name]` anywhere.
pub fn for_log(text: &str) -> std::borrow::Cow<'_, str> {
    if !text.contains("::") && !text.contains("##") {
        return text.into();
    }
    let lines = text.split_inclusive('\n').map(|line| {
        let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
        let escape = if rest.starts_with("::") { "\\" } else { "" };
        format!("{indent}{escape}{}", rest.replace("##[", r"##\[").replace("##vso[", r"##vso\["))
    });
    lines.collect::<String>().into()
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_terminal_gets_no_escape_codes() {
        assert_eq!(super::for_terminal("é,\u{1B}[2J\t\u{202E}\r\n"), "é,\\u001b[2J\t\\u202e\\u000d\n");
    }
}
