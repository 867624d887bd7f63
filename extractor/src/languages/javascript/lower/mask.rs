//! Hides from the parser the valid code that its grammar rejects.
//!
//! A mask keeps every offset, and names and strings are read from the original text, so masking inside a string or a
//! comment changes nothing. The patterns are textual, so a mask is used only if it leaves fewer syntax errors.

const RESERVED: &str = "break case catch class const continue debugger default delete do else export extends false \
    finally for function if import in instanceof new null return super switch this throw true try typeof var void while \
    with";

/// `source` with the rejected parts replaced, if it has any. `error_lines` are in order.
pub fn mask(source: &str, error_lines: &[u32]) -> Option<String> {
    let mut masked = String::with_capacity(source.len());
    for (number, line) in (1..).zip(source.split_inclusive('\n')) {
        let mut bytes = line.as_bytes().to_vec();
        mask_words(line, &mut bytes);
        if error_lines.binary_search(&number).is_ok() {
            mask_ampersands(&mut bytes);
        }
        masked.push_str(std::str::from_utf8(&bytes).unwrap_or(line));
    }
    (masked != source).then_some(masked)
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

fn mask_words(line: &str, bytes: &mut [u8]) {
    let mut start = 0;
    for piece in line.split_inclusive(|character| !is_word_character(character)) {
        let word = piece.trim_end_matches(|character| !is_word_character(character));
        let end = start + word.len();
        let (before, after) = (&line[..start], &line[end..]);
        if let Some(length) = import_attributes(before, word, after) {
            bytes[start..end + length].fill(b' ');
        } else if word == "using" {
            mask_using(before, after, &mut bytes[..end]);
        } else if is_name(before, word, after) && RESERVED.split(' ').any(|reserved| reserved == word) {
            bytes[start] = b'_';
        }
        start += piece.len();
    }
}

/// The grammar never takes `using` for a name, nor for a declaration in `for (;;)`. `bytes` end with the word.
fn mask_using(before: &str, after: &str, bytes: &mut [u8]) {
    let next = after.trim_start().split(|character| !is_word_character(character)).next().unwrap_or_default();
    if matches!(next, "" | "as" | "in" | "instanceof" | "of") {
        bytes[before.len()] = b'_';
        return;
    }
    let start = before.trim_end().strip_suffix("await").unwrap_or(before).len();
    bytes[start..].fill(b' ');
    bytes[start..start + "const".len()].copy_from_slice(b"const");
}

/// Whether `word` stands where JSX, an import or an export allows any name.
fn is_name(before: &str, word: &str, after: &str) -> bool {
    let is_tag = before.ends_with('<') || before.ends_with("</");
    match word {
        "this" if is_tag => after.starts_with('.'),
        "var" | "switch" if is_tag => true,
        _ if before.ends_with('.') => !before.ends_with("..."),
        _ if after.starts_with('=') => !after.starts_with("=="),
        "default" => after.starts_with('>') || after.trim_start().starts_with("/>"),
        _ => before.ends_with(" as ") || after.starts_with(" as "),
    }
}

/// The length of the braces in `"module" with { … }` or its older form with `assert`. They have no meaning here.
fn import_attributes(before: &str, word: &str, after: &str) -> Option<usize> {
    let is_clause = matches!(word, "with" | "assert")
        && before.trim_end().ends_with(['"', '\''])
        && after.trim_start().starts_with('{');
    let end = is_clause.then(|| after.find('}'))??;
    after[..end].is_ascii().then_some(end + 1)
}

/// The grammar takes each `&` in JSX for a character reference, even in `href="?a=1&b=2"` and `<b>Q & A</b>`.
fn mask_ampersands(line: &mut [u8]) {
    let mut quote = None;
    for index in 1..line.len() {
        match (quote, line[index]) {
            (None, opening @ (b'"' | b'\'')) if line[index - 1] == b'=' => quote = Some(opening),
            (Some(closing), byte) if byte == closing => quote = None,
            (Some(_), b'&') => line[index] = b'_',
            (None, b' ') if line[..index].ends_with(b" &") => line[index - 1] = b'_',
            _ => {}
        }
    }
}
