//! The one place where bytes become text.

use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use regex::bytes::Regex;

use crate::SkipReason;

/// How much of a file decides whether it is binary.
const SAMPLE_BYTES: usize = 8192;

/// The text in `bytes`, with no byte order mark and every line ending in `\n`, or nothing if they are binary.
pub fn decode(bytes: &[u8]) -> Option<String> {
    tidy(characters(bytes))
}

/// The same for a language whose first two lines may name an encoding.
pub fn decode_as_declared(bytes: &[u8]) -> Result<String, SkipReason> {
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
    // The detector leaves UTF-16 to its mark. Without one, it shows in the zero byte of the first character.
    let encoding = match bytes {
        [b'\t'..=255, 0, ..] => UTF_16LE,
        [0, b'\t'..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Deny)
        }
    };
    encoding.decode(bytes).0.into_owned()
}

fn tidy(mut text: String) -> Option<String> {
    // DOS editors end a file with a mark, and a crash can leave zeros there.
    if let length @ 1.. = text.trim_end_matches(['\u{1A}', '\0']).len() {
        text.truncate(length);
    }
    if is_binary(&text) {
        return None;
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Some(text)
}

/// A string literal may hold colour codes and a few other control characters. A tenth of compressed data is those.
fn is_binary(text: &str) -> bool {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace() && *byte != 0x1B;
    let controls = sample.bytes().filter(is_control).count();
    controls > 1 && controls * 25 > sample.chars().count() && (sample.contains('\0') || !sample.is_ascii())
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
    fn a_legacy_encoding_is_detected() {
        let texts = [
            (encoding_rs::SHIFT_JIS, "// 一覧を表示する\nString t = \"表\"; run(t);"),
            (encoding_rs::GBK, "// 查询用户列表\nString t = \"用户名称\";"),
            (encoding_rs::BIG5, "// 執行成功\nString t = \"許可\";"),
            (encoding_rs::WINDOWS_1251, "// Список пользователей\n"),
        ];
        for (encoding, text) in texts {
            assert_eq!(decode(&encoding.encode(text).0).as_deref(), Some(text));
        }
    }
}
