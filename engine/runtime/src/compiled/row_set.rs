//! The set that tells new rows from old, in one flat array.

use std::hint::black_box;

use super::{hash, same, with_width};
use crate::{Table, Value};

const FIRST_BITS: u32 = 4;

/// Open addressing with linear probing. A slot of zeros is empty, so the row of zeros is kept apart.
pub struct RowSet {
    width: usize,
    slots: Vec<Value>,
    /// There are two to this power slots.
    bits: u32,
    len: usize,
    has_zeros: bool,
}

#[inline(always)]
fn is_zeros(row: &[Value]) -> bool {
    let mut bits = 0;
    for value in row {
        bits |= value;
    }
    bits == 0
}

impl RowSet {
    pub fn new(width: usize) -> Self {
        Self { width, slots: vec![0; width << FIRST_BITS], bits: FIRST_BITS, len: 0, has_zeros: false }
    }

    /// Adds the rows of `batch`, and appends those that were not there to `fresh`.
    pub fn insert_all(&mut self, batch: &Table, fresh: &mut Table) {
        while (self.len + batch.len()) * 4 > 3 << self.bits {
            with_width!(width = self.width => self.grow(width));
        }
        with_width!(width = self.width => self.insert_rows(width, batch, fresh));
    }

    #[inline(always)]
    fn insert_rows(&mut self, width: usize, batch: &Table, fresh: &mut Table) {
        let row = |index: usize| &batch.values()[index * width..][..width];
        // Reading every slot first lets the cache misses overlap, which the branches of probing would prevent.
        if width > 0 {
            let mut touched = 0;
            for index in 0..batch.len() {
                touched ^= self.slots[self.home(row(index)) * width];
            }
            black_box(touched);
        }
        for index in 0..batch.len() {
            let row = row(index);
            if if is_zeros(row) { !std::mem::replace(&mut self.has_zeros, true) } else { self.insert(row) } {
                self.len += 1;
                fresh.push(row);
            }
        }
    }

    #[inline(always)]
    fn home(&self, row: &[Value]) -> usize {
        (hash(row) >> (64 - self.bits)) as usize
    }

    #[inline(always)]
    fn insert(&mut self, row: &[Value]) -> bool {
        let mut position = self.home(row);
        loop {
            let slot = &mut self.slots[position * row.len()..][..row.len()];
            if same(row, slot) {
                return false;
            }
            if is_zeros(slot) {
                slot.copy_from_slice(row);
                return true;
            }
            position = (position + 1) & ((1 << self.bits) - 1);
        }
    }

    /// A position comes from the high bits of a hash, so this writes the new array almost in order.
    #[inline(always)]
    fn grow(&mut self, width: usize) {
        self.bits += 1;
        let old = std::mem::replace(&mut self.slots, vec![0; width << self.bits]);
        for position in 0..1 << (self.bits - 1) {
            let row = &old[position * width..][..width];
            if !is_zeros(row) {
                self.insert(row);
            }
        }
    }
}
