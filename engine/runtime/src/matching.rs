//! The regular expressions of `match`.
//!
//! Most texts are ASCII. For those a pattern does without its Unicode classes, which are most of the work of building it.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use regex::Regex;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::{Anchored, Input};
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look, Repetition};

use crate::Value;

/// Rules try a pattern on row after row, in which a few names recur.
const REMEMBERED: usize = 256;

/// A pattern that needs more is left to [`Regex`], which may refuse it.
const MOST_BYTES: usize = 1 << 18;

/// A regular expression over whole texts.
pub struct Pattern {
    text: Box<str>,
    ascii: Option<(DFA, Mutex<Cache>)>,
    unicode: OnceLock<Option<Regex>>,
    /// Each is twice a symbol, plus one if that matches.
    answers: [AtomicU32; REMEMBERED],
}

impl Pattern {
    /// Nothing if `text` is no regular expression.
    pub fn new(text: &str) -> Option<Pattern> {
        let whole = Hir::concat(vec![for_ascii(&regex_syntax::parse(text).ok()?), Hir::look(Look::End)]);
        let config = thompson::Config::new().which_captures(WhichCaptures::None).nfa_size_limit(Some(MOST_BYTES));
        let states = thompson::Compiler::new().configure(config).build_from_hir(&whole).ok();
        let lazy = DFA::config().unicode_word_boundary(true);
        let automaton = states.and_then(|states| DFA::builder().configure(lazy).build_from_nfa(states).ok());
        let ascii = automaton.map(|automaton| (Mutex::new(automaton.create_cache()), automaton)).map(|it| (it.1, it.0));
        let answers = std::array::from_fn(|_| AtomicU32::new(u32::MAX));
        let pattern = Pattern { text: text.into(), ascii, unicode: OnceLock::new(), answers };
        (pattern.ascii.is_some() || pattern.unicode().is_some()).then_some(pattern)
    }

    fn unicode(&self) -> Option<&Regex> {
        self.unicode.get_or_init(|| Regex::new(&format!("^(?:{})$", self.text)).ok()).as_ref()
    }

    /// Whether `symbol`, which has this `text`, matches. Nothing if the pattern is too large to tell.
    pub fn matches(&self, symbol: Value, text: &str) -> Option<bool> {
        let answer = &self.answers[symbol as usize % REMEMBERED];
        let known = answer.load(Relaxed);
        if known >> 1 == symbol {
            return Some(known & 1 == 1);
        }
        let quickly = self.ascii.as_ref().filter(|_| text.is_ascii()).and_then(|(automaton, cache)| {
            let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
            automaton.try_search_fwd(&mut cache, &Input::new(text).anchored(Anchored::Yes).earliest(true)).ok()
        });
        let matches = quickly.map(|found| found.is_some()).or_else(|| Some(self.unicode()?.is_match(text)))?;
        answer.store(symbol << 1 | u32::from(matches), Relaxed);
        Some(matches)
    }
}

/// A pattern that matches the same ASCII texts.
fn for_ascii(pattern: &Hir) -> Hir {
    match pattern.kind() {
        HirKind::Class(Class::Unicode(class)) => {
            let mut ascii = ClassUnicode::new([ClassUnicodeRange::new('\0', '\x7f')]);
            ascii.intersect(class);
            Hir::class(Class::Unicode(ascii))
        }
        HirKind::Repetition(repetition) => {
            Hir::repetition(Repetition { sub: for_ascii(&repetition.sub).into(), ..*repetition })
        }
        HirKind::Capture(capture) => for_ascii(&capture.sub),
        HirKind::Concat(parts) => Hir::concat(parts.iter().map(for_ascii).collect()),
        HirKind::Alternation(parts) => Hir::alternation(parts.iter().map(for_ascii).collect()),
        _ => pattern.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_as_the_regex_crate_has_it() {
        let patterns =
            ["", "a|ab", "a*?", r"\w{2,}", r"(?i)\u{212a}", r"(?i)k\b.*", "[^a]+", r"\p{Greek}*", "(?m)a$\n^b", "é|.b"];
        let texts = ["", "a", "ab", "aa", "k", "K b", "\u{212a}", "é", "éb", "αβ", "a\nb", "a\n"];
        for written in patterns {
            let (pattern, plain) = (Pattern::new(written).unwrap(), Regex::new(&format!("^(?:{written})$")).unwrap());
            for (symbol, text) in (0..).zip(texts).chain((0..).zip(texts)) {
                assert_eq!(pattern.matches(symbol, text), Some(plain.is_match(text)), "{written} on {text:?}");
            }
        }
        assert!(["a)(b", "(", "(a{1000}){10000}"].iter().all(|written| Pattern::new(written).is_none()));
    }
}
