//! Keeps a spreadsheet from running a cell as a formula, by an apostrophe that can be taken off again.

/// What a guarded cell starts with, and the exception for plain numbers, as regular expressions.
pub(super) const GUARDED: &str = r"^'+[-=+@\t\r\n]";
pub(super) const NUMBER: &str = r"^'+[-+][0-9.]+$";

/// Text that looks guarded already is guarded again, or it would lose an apostrophe of its own.
pub fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit() || it == b'.');
    text.starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) && !text.strip_prefix(['+', '-']).is_some_and(is_number)
}

pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}
