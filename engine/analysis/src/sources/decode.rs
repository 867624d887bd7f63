//! The one place where bytes become text.

use std::sync::LazyLock;

use encoding_rs::{Encoding, WINDOWS_1252};
use regex::bytes::Regex;

use super::SkipReason;

/// How much of a file decides whether it is UTF-16 or binary.
const SAMPLE_BYTES: usize = 8192;
/// People do not write lines of code as long as this.
const LONG_LINE_BYTES: usize = 500;

/// The text in `bytes`, with no byte order mark and every line ending in `\n`, or nothing if they are binary.
///
/// UTF-16 is recognised with or without its mark. Bytes that are not valid UTF-8 are read as Windows-1252,
/// which has all the letters of Latin-1.
pub fn decode(bytes: &[u8]) -> Option<String> {
    tidy(characters(bytes))
}

/// The same for Python, whose first two lines may name an encoding.
pub fn decode_python(bytes: &[u8]) -> Result<String, SkipReason> {
    static CODING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\A(?:[ \t]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
            .expect("the pattern is valid")
    });
    let Some(line) = CODING.captures(bytes) else { return decode(bytes).ok_or(SkipReason::Binary) };
    let name = String::from_utf8_lossy(&line[1]).to_ascii_lowercase().replace('_', "-");
    let label = match name.as_str() {
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "mac-roman" => "macintosh",
        other => other,
    };
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let text = if starts(&["utf-8", "utf8", "ascii", "us-ascii"]) || bytes.is_ascii() && starts(&["cp", "iso", "latin"])
    {
        characters(bytes)
    } else if matches!(label, "latin-1" | "latin1" | "iso-8859-1") {
        bytes.iter().copied().map(char::from).collect()
    } else {
        // An encoding such as UTF-7 could turn a comment into code.
        let unknown = || SkipReason::Unreadable(format!("its coding line names `{name}`, which is not supported"));
        let known = Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible());
        known.ok_or_else(unknown)?.decode_without_bom_handling(bytes).0.into_owned()
    };
    tidy(text).ok_or(SkipReason::Binary)
}

/// The characters in `bytes`, with their line ends as they are.
pub fn characters(bytes: &[u8]) -> String {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8_or_western(rest),
        [0xFF, 0xFE, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, rest @ ..] => utf32(rest, u32::from_be_bytes),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // A crash can leave zeros where the end of a file should be.
        [1..=255, 1..=255, .., 0] => utf8_or_western(&bytes[..bytes.iter().rposition(|&it| it != 0).unwrap_or(0) + 1]),
        _ if mostly_zero_at(1, bytes) => utf16(bytes, u16::from_le_bytes),
        _ if mostly_zero_at(0, bytes) => utf16(bytes, u16::from_be_bytes),
        _ => utf8_or_western(bytes),
    }
}

fn tidy(mut text: String) -> Option<String> {
    // DOS editors end a file with this mark.
    if text.ends_with('\u{1A}') {
        text.pop();
    }
    if is_binary(&text) {
        return None;
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Some(text)
}

fn utf8_or_western(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_owned();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    bytes.as_chunks().0.iter().map(|&four| char::from_u32(unit(four)).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Source is mostly ASCII, so in UTF-16 one byte of most pairs is zero.
fn mostly_zero_at(index: usize, bytes: &[u8]) -> bool {
    let pairs = bytes[..bytes.len().min(SAMPLE_BYTES)].as_chunks::<2>().0;
    pairs.iter().filter(|pair| pair[index] == 0).count() * 2 > pairs.len()
}

/// A string literal may hold a few control characters, and a tenth of compressed data consists of them.
fn is_binary(text: &str) -> bool {
    let sample = &text.as_bytes()[..text.len().min(SAMPLE_BYTES)];
    let controls = sample.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    controls > 1 && controls * 25 > sample.len() && (sample.contains(&0) || !sample.is_ascii())
}

/// Whether most of `text` is in long lines of statements without spaces. A long literal does not make it so.
pub fn looks_minified(text: &str) -> bool {
    let is_packed = |line: &&str| {
        let count = |wanted: &[u8]| line.bytes().filter(|byte| wanted.contains(byte)).count();
        line.len() > LONG_LINE_BYTES && count(b" \t") * 10 < line.len() && count(b";(") * 100 > line.len()
    };
    text.lines().filter(is_packed).map(str::len).sum::<usize>() * 2 > text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "let café = 1;\nf(café);\n";

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_text() {
        let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        let marked = format!("\u{FEFF}{TEXT}");
        let variants = [
            marked.clone().into_bytes(),
            wide(&marked, u16::to_le_bytes),
            wide(&marked, u16::to_be_bytes),
            wide(TEXT, u16::to_le_bytes),
            wide(TEXT, u16::to_be_bytes),
            TEXT.chars().map(|letter| letter as u8).collect(),
            TEXT.replace('\n', "\r\n").into_bytes(),
            TEXT.replace('\n', "\r").into_bytes(),
            format!("{TEXT}\u{1A}").into_bytes(),
            format!("{TEXT}{}", "\0".repeat(512)).into_bytes(),
            marked.chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect(),
        ];
        for bytes in variants {
            assert_eq!(decode(&bytes).as_deref(), Some(TEXT), "{bytes:?}");
        }
    }

    #[test]
    fn a_stray_control_character_is_not_binary() {
        assert_eq!(decode(b"").as_deref(), Some(""));
        assert_eq!(decode(b"f('\0');").as_deref(), Some("f('\0');"));
        assert_eq!(decode(b"f(); // \x01\x01\x01").as_deref(), Some("f(); // \x01\x01\x01"));
        assert_eq!(decode(b"O\x92Brien \x80").as_deref(), Some("O’Brien €"));
        assert_eq!(decode(&(0..=255).collect::<Vec<u8>>()), None);
        assert_eq!(decode(&[0; 64]), None);
    }

    #[test]
    fn packed_statements_are_minified_and_long_data_is_not() {
        assert!(looks_minified(&format!("/*! licence */\n{}", "function a(b){return c(b,1)};".repeat(50))));
        assert!(!looks_minified(&format!("show('{}');\n", "QUJD".repeat(5000))));
        assert!(!looks_minified(&format!("const table = [{}];\n", "1,".repeat(5000))));
        assert!(!looks_minified(&"f(x);\n".repeat(5000)));
    }
}
