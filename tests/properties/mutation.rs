//! Damages text and bytes in the ways that editors, merges and disks do.

use std::ops::Range;

use fastrand::Rng;

const ODDITIES: [&str; 30] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "<",
    ">",
    "\"",
    "'",
    "`",
    "\\",
    "/*",
    "//",
    "#",
    ",",
    ".",
    ":",
    ";",
    "=",
    "-",
    "\n",
    "\r",
    "\t",
    "é",
    "🌳",
    "\u{FEFF}",
    "\0",
    "2147483648",
    "99999999999999999999",
];

/// `text` after a few edits, most of which move whole words or lines, so that much of it still parses.
pub fn mutated(text: &str, random: &mut Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..random.usize(1..4) {
        let (place, other) = (piece(&text, random), text[piece(&text, random)].to_owned());
        match random.usize(..12) {
            0 => text.truncate(place.start),
            1 | 2 => text.replace_range(place, ""),
            3..=6 => text.replace_range(place, &other),
            7 | 8 => text.insert_str(place.start, &other),
            9 => text.insert_str(place.start, &ODDITIES[random.usize(..ODDITIES.len())].repeat(random.usize(..300))),
            _ => text.insert_str(place.start, ODDITIES[random.usize(..ODDITIES.len())]),
        }
    }
    text
}

/// A line, a word or a few characters.
fn piece(text: &str, random: &mut Rng) -> Range<usize> {
    let at = text.floor_char_boundary(random.usize(..=text.len()));
    let around = |is_inside: fn(char) -> bool| {
        text[..at].trim_end_matches(is_inside).len()..text.len() - text[at..].trim_start_matches(is_inside).len()
    };
    match random.usize(..4) {
        0 => around(|letter| letter != '\n'),
        1 => at..text.floor_char_boundary(at + random.usize(..12)),
        _ => around(|letter| letter.is_alphanumeric() || letter == '_'),
    }
}

pub fn damaged(mut bytes: Vec<u8>, random: &mut Rng) -> Vec<u8> {
    let at = random.usize(..=bytes.len());
    match random.usize(..4) {
        0 => bytes.truncate(at),
        1 => bytes.insert(at, random.u8(..)),
        2 => bytes[at..].iter_mut().take(512).for_each(|byte| *byte = 0),
        _ => bytes[at..].iter_mut().take(1).for_each(|byte| *byte ^= 1 << random.u8(..8)),
    }
    bytes
}
