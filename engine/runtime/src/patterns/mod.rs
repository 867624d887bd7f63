//! Compares the regular expressions of analysed programs by the texts that they find.

pub mod backtracking;
pub mod dialect;

use std::cell::RefCell;
use std::collections::VecDeque;

use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson;
use regex_automata::{Anchored, Input, MatchKind};
use rustc_hash::{FxHashMap, FxHashSet};

use dialect::{Bound, translate};

/// Past this many pairs of states, or bytes of one automaton, a question has no answer.
const MOST_PAIRS: usize = 50_000;
const MOST_BYTES: usize = 4 << 20;

const MOST_KEPT: usize = 256;
const MOST_BYTES_KEPT: usize = 1 << 18;

type Automata = FxHashMap<(String, Bound), Option<Finder>>;

thread_local! {
    /// Rules compare each pattern with many others, and building its automaton is most of one comparison.
    static BUILT: RefCell<Automata> = RefCell::default();
}

/// Whether some text may have a match of both patterns.
pub fn overlap(one: &str, other: &str) -> Option<bool> {
    ask((one, Bound::Upper), true, other)
}

/// Whether `wide` surely has a match in every text in which `narrow` has one.
pub fn includes(wide: &str, narrow: &str) -> Option<bool> {
    ask((wide, Bound::Lower), false, narrow).map(|found| !found)
}

/// [`has_text`], with the states that earlier questions have found.
fn ask((first, bound): (&str, Bound), is_found: bool, second: &str) -> Option<bool> {
    let mut first = Finder::take(first, bound)?;
    let answer = Finder::take(second, Bound::Upper).and_then(|mut second| {
        // Those states may have taken the room that this question needs.
        let answer = has_text(&mut first, is_found, &mut second).or_else(|| {
            [&mut first, &mut second].into_iter().for_each(|it| it.cache = it.automaton.create_cache());
            has_text(&mut first, is_found, &mut second)
        });
        second.keep();
        answer
    });
    first.keep();
    answer
}

/// Whether there is a text that `second` finds, and that `first` finds just if `is_found`.
fn has_text(first: &mut Finder, is_found: bool, second: &mut Finder) -> Option<bool> {
    // One character stands for those that neither tells apart, and two letters for all that is not ASCII.
    let mut classes = FxHashSet::default();
    let ascii = (0..0x80).filter(|&byte| classes.insert((first.class(byte), second.class(byte))));
    let alphabet = Vec::from_iter(ascii.map(char::from).chain(['é', '中']));
    let start = (first.start()?, second.start()?);
    let (mut seen, mut queue) = (FxHashSet::from_iter([start]), VecDeque::from([start]));
    while let Some((one, other)) = queue.pop_front() {
        if first.accepts(one)? == is_found && second.accepts(other)? {
            return Some(true);
        }
        for &character in &alphabet {
            let next = (first.after(one, character)?, second.after(other, character)?);
            if !next.1.is_dead() && seen.insert(next) {
                queue.push_back(next);
            }
        }
        if seen.len() > MOST_PAIRS {
            return None;
        }
    }
    Some(false)
}

/// An automaton for the texts in which a pattern has a match.
struct Finder {
    written: (String, Bound),
    automaton: DFA,
    cache: Cache,
}

impl Finder {
    fn take(pattern: &str, bound: Bound) -> Option<Finder> {
        let written = (pattern.to_owned(), bound);
        BUILT.with_borrow_mut(|built| {
            if built.len() >= MOST_KEPT {
                built.clear();
            }
            let finder = built.remove(&written).unwrap_or_else(|| {
                let automaton = Self::build(pattern, bound)?;
                Some(Finder { written: written.clone(), cache: automaton.create_cache(), automaton })
            });
            built.extend(finder.is_none().then_some((written, None)));
            finder
        })
    }

    fn keep(mut self) {
        if self.cache.memory_usage() > MOST_BYTES_KEPT {
            self.cache = self.automaton.create_cache();
        }
        BUILT.with_borrow_mut(|built| built.insert(self.written.clone(), Some(self)));
    }

    fn build(pattern: &str, bound: Bound) -> Option<DFA> {
        // Clearing the cache would renumber the states that have been seen.
        let lazy =
            DFA::config().match_kind(MatchKind::All).cache_capacity(MOST_BYTES).minimum_cache_clear_count(Some(0));
        let anywhere = format!("(?s:.*)(?:{})(?s:.*)", translate(pattern, bound)?);
        let size = thompson::Config::new().nfa_size_limit(Some(MOST_BYTES));
        DFA::builder().configure(lazy).thompson(size).build(&anywhere).ok()
    }

    fn class(&self, byte: u8) -> u8 {
        self.automaton.byte_classes().get(byte)
    }

    fn start(&mut self) -> Option<LazyStateID> {
        self.automaton.start_state_forward(&mut self.cache, &Input::new("").anchored(Anchored::Yes)).ok()
    }

    fn after(&mut self, state: LazyStateID, character: char) -> Option<LazyStateID> {
        let next = |state, byte| self.automaton.next_state(&mut self.cache, state, byte).ok();
        character.encode_utf8(&mut [0; 4]).bytes().try_fold(state, next)
    }

    fn accepts(&mut self, state: LazyStateID) -> Option<bool> {
        Some(self.automaton.next_eoi_state(&mut self.cache, state).ok()?.is_match())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allow_list_overlaps_with_just_what_it_lets_through() {
        for (pattern, danger, expected) in [
            (r"^[a-z]+$", "'", false),
            (r"^[a-z]+", "'", true),
            (r"(?m)^[a-z]+$", "'", true),
            (r"^a|b$", "'", true),
            (r"^[ -~]+$", ";", true),
            (r"^[\w-.]+$", r"\.\.", true),
            (r"^[\w-.]+$", "/", false),
            (r"^\w+(\.\w+)*$", r"\.\.", false),
            (r"^[A-z]+$", "`", true),
            (r"^\p{Alnum}{1,64}\Z", "<", false),
            (r"^[\p{L}\d]+$", "<", false),
            (r"^(?=.*\d)[a-z\d]{,8}$", " ", false),
            (r"^(.)\1$", "<", true),
            (r"^[^]*$", "\n", true),
            (r"^\Qa.b\E$", "<", false),
            (r"^{(?<id>\d+)}\/$", "<", false),
            ("(?x)^ [a-z]+ # isn't (much\n $", "'", false),
        ] {
            assert_eq!(overlap(pattern, danger), Some(expected), "{pattern} and {danger}");
        }
    }

    #[test]
    fn a_deny_list_includes_just_what_it_always_finds() {
        for (pattern, danger, expected) in [
            (r"\W", "'", true),
            (r"[^a-z0-9.]", r"\.\.", false),
            (r"[^a-z0-9.]", r"\.\./", true),
            (r"\.", r"\.\.", true),
            (r"\.\./", r"\.\.", false),
            (r"(?i)<script", "<", false),
            (r"&(?!amp;)|<", "<", true),
            (r"&(?!amp;)|<", "&", false),
            (r"[[\]&~]", r"\[", true),
            (r"[]<]", "<", true),
            (r"[\x00-\u001f]", "\n", true),
            (r"^/", "^//", true),
        ] {
            assert_eq!(includes(pattern, danger), Some(expected), "{pattern} and {danger}");
        }
    }

    #[test]
    fn what_is_no_pattern_or_too_large_has_no_answer() {
        for pattern in ["a)(b", "(a", "[a", "a\\", "[a-z&&[^b]]", "^(a{1000}){1000}$", "^[ab]*a[ab]{40}$"] {
            assert_eq!(overlap(pattern, "'"), None, "{pattern}");
        }
    }
}
