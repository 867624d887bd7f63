//! An append-only set whose members are numbered densely and can be read without a lock.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const FIRST_SEGMENT_BITS: u32 = 8;
const SEGMENTS: usize = (32 - FIRST_SEGMENT_BITS) as usize;

pub(crate) struct Arena<T> {
    /// Each segment is twice as long as the one before, so that members never move.
    segments: [OnceLock<Box<[OnceLock<T>]>>; SEGMENTS],
    /// Each member's number, with its hash so that growing the table reads no member.
    numbers: Mutex<HashTable<(u32, u32)>>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { segments: std::array::from_fn(|_| OnceLock::new()), numbers: Mutex::default() }
    }
}

fn locate(number: u32) -> (usize, usize) {
    let shifted = u64::from(number) + (1 << FIRST_SEGMENT_BITS);
    let bits = shifted.ilog2();
    ((bits - FIRST_SEGMENT_BITS) as usize, (shifted - (1 << bits)) as usize)
}

/// The table takes its position from a hash's low bits and its tag from the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<T> Arena<T> {
    fn numbers(&self) -> MutexGuard<'_, HashTable<(u32, u32)>> {
        self.numbers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn len(&self) -> usize {
        self.numbers().len()
    }

    pub fn get(&self, number: u32) -> Option<&T> {
        let (segment, offset) = locate(number);
        self.segments.get(segment)?.get()?[offset].get()
    }

    fn search<Key: Eq + ?Sized>(&self, numbers: &HashTable<(u32, u32)>, hash: u32, key: &Key) -> Option<u32>
    where
        T: Borrow<Key>,
    {
        let is_key =
            |&(number, its_hash): &(u32, u32)| its_hash == hash && self.get(number).map(T::borrow) == Some(key);
        numbers.find(widen(hash), is_key).map(|entry| entry.0)
    }

    pub fn find<Key: Hash + Eq + ?Sized>(&self, key: &Key) -> Option<u32>
    where
        T: Borrow<Key>,
    {
        self.search(&self.numbers(), FxBuildHasher.hash_one(key) as u32, key)
    }

    pub fn intern<Key: Hash + Eq + ?Sized>(&self, key: &Key, own: impl FnOnce() -> T) -> u32
    where
        T: Borrow<Key>,
    {
        let hash = FxBuildHasher.hash_one(key) as u32;
        let mut numbers = self.numbers();
        if let Some(number) = self.search(&numbers, hash, key) {
            return number;
        }
        assert!(numbers.len() < i32::MAX as usize, "more than 2^31 interned values");
        let number = numbers.len() as u32;
        let (segment, offset) = locate(number);
        let length = 1usize << (segment as u32 + FIRST_SEGMENT_BITS);
        self.segments[segment].get_or_init(|| (0..length).map(|_| OnceLock::new()).collect())[offset].get_or_init(own);
        numbers.insert_unique(widen(hash), (number, hash), |entry| widen(entry.1));
        number
    }
}
