//! An append-only set whose members are numbered densely and can be read without a lock.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxBuildHasher;

const FIRST_SEGMENT_BITS: u32 = 8;
const SEGMENTS: usize = (32 - FIRST_SEGMENT_BITS) as usize;

pub(crate) struct Arena<T> {
    /// Each segment is twice as long as the one before, so that members never move.
    segments: [OnceLock<Box<[OnceLock<T>]>>; SEGMENTS],
    numbers: Mutex<Numbers>,
}

/// Open addressing with linear probing, so that a search misses the cache once before it reads a member.
struct Numbers {
    /// Each member's number, with its hash so that growing reads no member.
    slots: Vec<(u32, u32)>,
    len: usize,
}

const EMPTY: (u32, u32) = (u32::MAX, 0);

impl Default for Numbers {
    fn default() -> Self {
        Self { slots: vec![EMPTY; 16], len: 0 }
    }
}

impl Numbers {
    /// The position of the number that has `hash` and is accepted, or else of the empty slot that it would take.
    #[inline(always)]
    fn position(&self, hash: u32, accepts: impl Fn(u32) -> bool) -> usize {
        let mut position = ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize;
        loop {
            let slot = self.slots[position];
            if slot == EMPTY || slot.1 == hash && accepts(slot.0) {
                return position;
            }
            position = (position + 1) & (self.slots.len() - 1);
        }
    }

    fn grow(&mut self) {
        let larger = vec![EMPTY; self.slots.len() * 2];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|&slot| slot != EMPTY) {
            let position = self.position(slot.1, |_| false);
            self.slots[position] = slot;
        }
    }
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

fn hash_of(key: impl Hash) -> u32 {
    (FxBuildHasher.hash_one(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

impl<T> Arena<T> {
    fn numbers(&self) -> MutexGuard<'_, Numbers> {
        self.numbers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn len(&self) -> usize {
        self.numbers().len
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<&T> {
        let (segment, offset) = locate(number);
        self.segments.get(segment)?.get()?[offset].get()
    }

    fn search<Key: Eq + ?Sized>(&self, numbers: &Numbers, hash: u32, key: &Key) -> usize
    where
        T: Borrow<Key>,
    {
        numbers.position(hash, |number| self.get(number).map(T::borrow) == Some(key))
    }

    pub fn find<Key: Hash + Eq + ?Sized>(&self, key: &Key) -> Option<u32>
    where
        T: Borrow<Key>,
    {
        let numbers = self.numbers();
        let slot = numbers.slots[self.search(&numbers, hash_of(key), key)];
        (slot != EMPTY).then_some(slot.0)
    }

    pub fn intern<Key: Hash + Eq + ?Sized>(&self, key: &Key, own: impl FnOnce() -> T) -> u32
    where
        T: Borrow<Key>,
    {
        let hash = hash_of(key);
        let mut numbers = self.numbers();
        let position = self.search(&numbers, hash, key);
        if numbers.slots[position] != EMPTY {
            return numbers.slots[position].0;
        }
        assert!(numbers.len < i32::MAX as usize, "more than 2^31 interned values");
        let number = numbers.len as u32;
        let (segment, offset) = locate(number);
        let length = 1usize << (segment as u32 + FIRST_SEGMENT_BITS);
        self.segments[segment].get_or_init(|| (0..length).map(|_| OnceLock::new()).collect())[offset].get_or_init(own);
        numbers.slots[position] = (number, hash);
        numbers.len += 1;
        if numbers.len * 3 > numbers.slots.len() * 2 {
            numbers.grow();
        }
        number
    }
}
