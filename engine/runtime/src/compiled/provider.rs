//! Plugs flat storage into ascent as a "data structure provider".
//!
//! ascent keeps, for each relation, a list of rows, some indexes and a part that they have in common. Here the common
//! part holds everything, and the others are empty types that lead to it.

use std::marker::PhantomData;

use ascent::internal::{
    RelFullIndexRead, RelFullIndexWrite, RelIndexMerge, RelIndexRead, RelIndexReadAll, RelIndexWrite, ToRelIndex,
    TupleOfBorrowed,
};

use super::version::{Storage, Version};
use crate::{Table, Value};

#[doc(hidden)]
#[macro_export]
macro_rules! provider_rel {
    ($name:ident, $row:ty, $($rest:tt)*) => { $crate::compiled::provider::NoRows<$row> };
}

#[doc(hidden)]
#[macro_export]
macro_rules! provider_rel_ind_common {
    ($name:ident, $row:ty, $all:expr, ser, ($($storage:ty)?)) => {
        $crate::compiled::provider::Common<$row, $($storage)?>
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! provider_rel_full_ind {
    ($name:ident, $row:ty, $($rest:tt)*) => { $crate::compiled::provider::By<{ u32::MAX }, $row, ()> };
}

#[doc(hidden)]
#[macro_export]
macro_rules! provider_rel_ind {
    ($name:ident, $row:ty, $all:expr, ser, $storage:tt, [$($column:literal),*], $key:ty, $rest:ty) => {
        $crate::compiled::provider::By<{ 0 $(| 1 << $column)* }, $key, $rest>
    };
}

pub use ascent::rel::rel_codegen;
pub use {
    provider_rel as rel, provider_rel_full_ind as rel_full_ind, provider_rel_ind as rel_ind,
    provider_rel_ind_common as rel_ind_common,
};

/// A tuple of values, which is what ascent makes rows and keys of.
pub trait Tuple: Copy + 'static {
    const ARITY: usize;
    type Array: AsRef<[Value]>;
    type Borrowed<'a>;
    fn to_array(self) -> Self::Array;
    /// The columns of `row` that have a bit in `columns`.
    fn borrow(row: &[Value], columns: u32) -> Self::Borrowed<'_>;
}

#[inline(always)]
fn take_lowest<'a>(row: &'a [Value], columns: &mut u32) -> &'a Value {
    let column = columns.trailing_zeros();
    *columns &= columns.wrapping_sub(1);
    &row[column as usize]
}

impl Tuple for () {
    const ARITY: usize = 0;
    type Array = [Value; 0];
    type Borrowed<'a> = ();
    fn to_array(self) -> Self::Array {
        []
    }
    fn borrow(_: &[Value], _: u32) {}
}

macro_rules! tuples {
    (@each $field:ident $($tokens:tt)*) => { $($tokens)* };
    () => {};
    ($first:ident $($others:ident)*) => {
        tuples!($($others)*);
        tuples!(@one $first $($others)*);
    };
    (@one $($field:ident)+) => {
        impl Tuple for ($(tuples!(@each $field Value),)+) {
            const ARITY: usize = 0 $(+ tuples!(@each $field 1))+;
            type Array = [Value; 0 $(+ tuples!(@each $field 1))+];
            type Borrowed<'a> = ($(tuples!(@each $field &'a Value),)+);
            #[inline(always)]
            fn to_array(self) -> Self::Array {
                let ($($field,)+) = self;
                [$($field),+]
            }
            #[inline(always)]
            fn borrow(row: &[Value], mut columns: u32) -> Self::Borrowed<'_> {
                ($(tuples!(@each $field take_lowest(row, &mut columns)),)+)
            }
        }
    };
}
tuples!(a b c d e f g h i j k l m n o p q r s t u v w x);

/// Stands in for the list of rows.
pub struct NoRows<Row>(PhantomData<Row>);

impl<Row> Default for NoRows<Row> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

#[expect(clippy::len_without_is_empty, reason = "these are the methods that ascent calls")]
impl<Row> NoRows<Row> {
    #[inline(always)]
    pub fn push(&mut self, _: Row) {}

    #[inline(always)]
    pub fn len(&self) -> usize {
        0
    }

    pub fn iter(&self) -> std::iter::Empty<&Row> {
        std::iter::empty()
    }
}

/// The argument of the provider that picks a relation's [`Storage`].
pub trait Kind {
    const STORAGE: Storage;
}

pub struct Rows;
pub struct Words;
pub struct Expanded;

impl Kind for Rows {
    const STORAGE: Storage = Storage::Rows;
}

impl Kind for Words {
    const STORAGE: Storage = Storage::Words;
}

impl Kind for Expanded {
    const STORAGE: Storage = Storage::Expanded;
}

pub struct Common<Row, Held = Rows>(Box<Version>, PhantomData<(Row, Held)>);

impl<Row: Tuple, Held: Kind> Default for Common<Row, Held> {
    fn default() -> Self {
        Self(Version::new(Row::ARITY, Held::STORAGE), PhantomData)
    }
}

impl<Row, Held> Common<Row, Held> {
    /// Moves the rows to the end of `tables`.
    pub fn finish(&mut self, tables: &mut Vec<Table>) {
        self.0.finish(tables);
    }
}

impl<Row, Held> RelIndexMerge for Common<Row, Held> {
    fn move_index_contents(_: &mut Self, _: &mut Self) {
        unreachable!("only the default merge calls this, and it is replaced");
    }

    fn merge_delta_to_total_new_to_delta(new: &mut Self, delta: &mut Self, total: &mut Self) {
        Version::advance(&mut new.0, &mut delta.0, &mut total.0);
    }

    fn init(new: &mut Self, delta: &mut Self, total: &mut Self) {
        Version::start(&mut new.0, &delta.0, &mut total.0);
    }
}

/// Stands in for the index whose key is the columns with a bit in `KEY`.
pub struct By<const KEY: u32, Key, Rest>(PhantomData<(Key, Rest)>);

impl<const KEY: u32, Key, Rest> Default for By<KEY, Key, Rest> {
    #[inline(always)]
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<const KEY: u32, Key: Tuple, Rest: Tuple, Row, Held> ToRelIndex<Common<Row, Held>> for By<KEY, Key, Rest> {
    type RelIndex<'a>
        = Reader<'a, Key, Rest>
    where
        Common<Row, Held>: 'a;
    type RelIndexWrite<'a>
        = Writer<'a, Key, Rest>
    where
        Common<Row, Held>: 'a;

    #[inline(always)]
    fn to_rel_index<'a>(&'a self, common: &'a Common<Row, Held>) -> Self::RelIndex<'a> {
        Reader { version: &common.0, key: KEY, types: PhantomData }
    }

    #[inline(always)]
    fn to_rel_index_write<'a>(&'a mut self, common: &'a mut Common<Row, Held>) -> Self::RelIndexWrite<'a> {
        Writer(&mut common.0, PhantomData)
    }
}

pub struct Writer<'a, Key, Rest>(&'a mut Version, PhantomData<(Key, Rest)>);

/// Every derived row is taken, to be looked up with others later. Reporting it as new costs at most one more round,
/// in which all deltas are empty and so nothing is derived.
impl<Row: Tuple> RelFullIndexWrite for Writer<'_, Row, ()> {
    type Key = Row;
    type Value = ();

    #[inline(always)]
    fn insert_if_not_present(&mut self, row: &Row, (): ()) -> bool {
        self.0.derive(row.to_array().as_ref());
        true
    }
}

/// ascent asks this only just before `insert_if_not_present`, which covers all three parts of the relation.
impl<Row> RelFullIndexRead<'_> for Reader<'_, Row, ()> {
    type Key = Row;

    #[inline(always)]
    fn contains_key(&self, _: &Row) -> bool {
        false
    }
}

impl<Key, Rest> RelIndexWrite for Writer<'_, Key, Rest> {
    type Key = Key;
    type Value = Rest;

    #[inline(always)]
    fn index_insert(&mut self, _: Key, _: Rest) {}
}

impl<Key, Rest> RelIndexMerge for Writer<'_, Key, Rest> {
    fn move_index_contents(_: &mut Self, _: &mut Self) {}

    #[inline(always)]
    fn merge_delta_to_total_new_to_delta(_: &mut Self, _: &mut Self, _: &mut Self) {}
}

pub struct Reader<'a, Key, Rest> {
    version: &'a Version,
    key: u32,
    types: PhantomData<(Key, Rest)>,
}

impl<'a, Key: Tuple, Rest: Tuple> RelIndexRead<'a> for Reader<'_, Key, Rest> {
    type Key = Key;
    type Value = Columns<'a, Rest>;
    type IteratorType = Matches<'a, Rest>;

    #[inline(always)]
    fn index_get(&'a self, key: &Key) -> Option<Matches<'a, Rest>> {
        let (left, values) = self.version.get(self.key, key.to_array().as_ref());
        Some(Matches { left, values, width: Rest::ARITY, columns: u32::MAX, rest: PhantomData })
    }

    /// ascent scans the side of a join for which this is smaller, which bounds a round's work by its delta.
    fn len_estimate(&self) -> usize {
        self.version.rows.len()
    }
}

/// Groups only neighbouring rows, which needs no index. Rows are mostly in order, so it still spares many look-ups.
impl<'a, Key: Tuple, Rest: Tuple> RelIndexReadAll<'a> for Reader<'_, Key, Rest> {
    type Key = Columns<'a, Key>;
    type Value = Columns<'a, Rest>;
    type ValueIteratorType = Matches<'a, Rest>;
    type AllIteratorType = Scan<'a, Key, Rest>;

    fn iter_all(&'a self) -> Self::AllIteratorType {
        Scan { rows: &self.version.rows, next: 0, key: self.key, types: PhantomData }
    }
}

/// The columns of a row that have a bit in the second field.
pub struct Columns<'a, Part>(&'a [Value], u32, PhantomData<Part>);

impl<'a, Part: Tuple> TupleOfBorrowed for Columns<'a, Part> {
    type Tuple = Part::Borrowed<'a>;

    #[inline(always)]
    fn tuple_of_borrowed(self) -> Self::Tuple {
        Part::borrow(self.0, self.1)
    }
}

#[derive(Clone)]
pub struct Matches<'a, Rest> {
    left: usize,
    values: &'a [Value],
    /// How many values a row has, and which of them are wanted.
    width: usize,
    columns: u32,
    rest: PhantomData<Rest>,
}

impl<'a, Rest: Tuple> Iterator for Matches<'a, Rest> {
    type Item = Columns<'a, Rest>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.left == 0 {
            return None;
        }
        self.left -= 1;
        let (row, others) = self.values.split_at(self.width);
        self.values = others;
        Some(Columns(row, self.columns, PhantomData))
    }
}

pub struct Scan<'a, Key, Rest> {
    rows: &'a Table,
    next: usize,
    key: u32,
    types: PhantomData<(Key, Rest)>,
}

impl<'a, Key, Rest> Iterator for Scan<'a, Key, Rest> {
    type Item = (Columns<'a, Key>, Matches<'a, Rest>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (left, values) = next_run(self.rows, &mut self.next, self.key)?;
        let run = Matches { left, values, width: self.rows.arity(), columns: !self.key, rest: PhantomData };
        Some((Columns(values, self.key, PhantomData), run))
    }
}

/// The rows from `next` on that agree in the columns of `key`. Moves `next` past them.
#[inline(never)]
fn next_run<'a>(rows: &'a Table, next: &mut usize, key: u32) -> Option<(usize, &'a [Value])> {
    let (start, width) = (*next, rows.arity());
    let first = (start < rows.len()).then(|| rows.row(start))?;
    let agrees = |row: &[Value]| (0..width).all(|column| key >> column & 1 == 0 || row[column] == first[column]);
    *next = (start + 1..rows.len()).find(|&index| !agrees(rows.row(index))).unwrap_or(rows.len());
    Some((*next - start, &rows.values()[start * width..*next * width]))
}
