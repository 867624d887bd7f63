//! What Hornbeam and the executable of a user's rules say to each other: a job and a reply for each group of rules.
//!
//! Interned values are numbered in order, so interning the other side's in that order gives them the same numbers.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use crate::{Allowance, Evaluation, Exhausted, FIRST_DERIVED_ENTITY, Interner, RuleCost, Table, Value};

const STOPS: [Option<Exhausted>; 5] =
    [None, Some(Exhausted::Rows), Some(Exhausted::Rounds), Some(Exhausted::Time), Some(Exhausted::Memory)];

#[derive(Debug, PartialEq, Eq)]
pub struct Job {
    /// The position of the module to run.
    pub module: usize,
    /// The relations that it derives, and then those that it reads.
    pub relations: Vec<usize>,
    /// Those of them that the executable does not have yet. It keeps them for later jobs.
    pub tables: Vec<(usize, Arc<Table>)>,
    pub allowance: Allowance,
}

impl Job {
    /// `known` is what [`Interner::counts`] is on the other side.
    pub fn write(&self, interner: &Interner, known: [usize; 3], out: &mut dyn Write) -> io::Result<()> {
        let mut out = Writer(out);
        out.interned(interner, known, interner.counts())?;
        out.number(self.module)?;
        out.list(&self.relations, |out, &relation| out.number(relation))?;
        out.list(&self.tables, |out, (relation, table)| out.number(*relation).and_then(|()| out.table(table)))?;
        let Allowance { rows, rounds, time, memory } = self.allowance;
        [rows, rounds, memory].into_iter().try_for_each(|number| out.number(number))?;
        out.duration(time)?;
        out.0.flush()
    }

    pub fn read(interner: &Interner, from: &mut dyn Read) -> io::Result<Self> {
        let mut from = Reader(from);
        from.interned(interner)?;
        Ok(Self {
            module: from.number()?,
            relations: from.list(Reader::number)?,
            tables: from.list(|from| Ok((from.number()?, Arc::new(from.table()?))))?,
            allowance: Allowance {
                rows: from.number()?,
                rounds: from.number()?,
                memory: from.number()?,
                time: from.duration()?,
            },
        })
    }
}

/// `known` is what [`Interner::counts`] was when the job had been read.
pub fn write_reply(reply: &Evaluation, interner: &Interner, known: [usize; 3], out: &mut dyn Write) -> io::Result<()> {
    let mut out = Writer(out);
    out.interned(interner, known, if reply.exhausted.is_some() { known } else { interner.counts() })?;
    out.list(&reply.costs, |out, rule| {
        out.duration(rule.time)?;
        out.number(rule.rows)?;
        out.number(rule.derivations)
    })?;
    out.number(STOPS.iter().position(|&stop| stop == reply.exhausted).expect("every stop is listed"))?;
    out.list(&reply.tables, Writer::table)?;
    out.0.flush()
}

/// `interner` must be as it was when the job was written.
pub fn read_reply(interner: &Interner, from: &mut dyn Read) -> io::Result<Evaluation> {
    let mut from = Reader(from);
    from.interned(interner)?;
    let rule =
        |from: &mut Reader| Ok(RuleCost { time: from.duration()?, rows: from.number()?, derivations: from.number()? });
    let costs = from.list(rule)?;
    let exhausted = *STOPS.get(from.number()?).ok_or(io::ErrorKind::InvalidData)?;
    Ok(Evaluation { costs, exhausted, tables: from.list(Reader::table)? })
}

struct Writer<'a>(&'a mut dyn Write);

impl Writer<'_> {
    fn number(&mut self, number: usize) -> io::Result<()> {
        self.0.write_all(&(number as u64).to_le_bytes())
    }

    fn duration(&mut self, time: Duration) -> io::Result<()> {
        self.0.write_all(&u64::try_from(time.as_micros()).unwrap_or(u64::MAX).to_le_bytes())
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T) -> io::Result<()>) -> io::Result<()> {
        self.number(items.len())?;
        items.iter().try_for_each(|item| write(self, item))
    }

    fn values(&mut self, values: &[Value]) -> io::Result<()> {
        self.list(values, |out, value| out.0.write_all(&value.to_le_bytes()))
    }

    fn table(&mut self, table: &Table) -> io::Result<()> {
        self.number(table.arity())?;
        self.number(table.len())?;
        self.values(table.values())
    }

    fn interned(&mut self, interner: &Interner, from: [usize; 3], to: [usize; 3]) -> io::Result<()> {
        let [symbols, records, children] = [0, 1, 2].map(|kind| from[kind] as Value..to[kind] as Value);
        self.number(symbols.len())?;
        for text in symbols.map(|symbol| interner.text(symbol)) {
            self.number(text.len())?;
            self.0.write_all(text.as_bytes())?;
        }
        self.number(records.len())?;
        records.filter_map(|record| interner.unpack(record + 1)).try_for_each(|fields| self.values(fields))?;
        self.number(children.len())?;
        let mut children = children.filter_map(|child| interner.unpack_child(child | FIRST_DERIVED_ENTITY));
        children.try_for_each(|parts| self.values(parts))
    }
}

struct Reader<'a>(&'a mut dyn Read);

impl Reader<'_> {
    fn word(&mut self) -> io::Result<u64> {
        let mut bytes = [0; 8];
        self.0.read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes))
    }

    fn number(&mut self) -> io::Result<usize> {
        self.word().map(|word| word as usize)
    }

    fn duration(&mut self) -> io::Result<Duration> {
        self.word().map(Duration::from_micros)
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> io::Result<T>) -> io::Result<Vec<T>> {
        (0..self.number()?).map(|_| read(self)).collect()
    }

    /// The bytes of a list whose items have this width. Room is made as they come, since the length may be damaged.
    fn bytes(&mut self, width: u64) -> io::Result<Vec<u8>> {
        let (length, mut bytes) = (self.word()?.saturating_mul(width), Vec::new());
        match (&mut self.0).take(length).read_to_end(&mut bytes)? as u64 == length {
            true => Ok(bytes),
            false => Err(io::ErrorKind::UnexpectedEof.into()),
        }
    }

    fn values(&mut self) -> io::Result<Vec<Value>> {
        Ok(self.bytes(4)?.as_chunks().0.iter().map(|&bytes| Value::from_le_bytes(bytes)).collect())
    }

    fn table(&mut self) -> io::Result<Table> {
        let (arity, len, values) = (self.number()?, self.number()?, self.values()?);
        let is_whole = arity.checked_mul(len) == Some(values.len());
        is_whole.then(|| Table::from_values(arity, len, values)).ok_or(io::ErrorKind::InvalidData.into())
    }

    fn interned(&mut self, interner: &Interner) -> io::Result<()> {
        self.list(|from| Ok(interner.symbol(str::from_utf8(&from.bytes(1)?).map_err(io::Error::other)?)))?;
        self.list(|from| Ok(interner.pack(&from.values()?)))?;
        self.list(|from| match from.values()?[..] {
            [parent, label] => Ok(interner.child(parent, label)),
            _ => Err(io::ErrorKind::InvalidData.into()),
        })?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sides_end_with_the_same_values_and_a_cut_reply_is_an_error() {
        let (host, program) = (Interner::new(), Interner::new());
        let sent = [host.symbol("é"), host.pack(&[1, 2]), host.child(7, 0)];
        let tables = vec![(0, Arc::new(Table::from_rows(3, [sent]))), (4, Arc::new(Table::from_rows(0, [[]])))];
        let time = Duration::from_secs(3);
        let allowance = Allowance { rows: 4, rounds: 6, time, memory: 5 };
        let job = Job { module: 2, relations: vec![4, 0], tables, allowance };
        let mut bytes = Vec::new();
        job.write(&host, [0; 3], &mut bytes).unwrap();
        assert_eq!(Job::read(&program, &mut &bytes[..]).unwrap(), job);
        assert_eq!([program.symbol("é"), program.pack(&[1, 2]), program.child(7, 0)], sent);

        let known = program.counts();
        let made = [program.symbol("new"), program.pack(&[sent[1]]), program.child(sent[2], 1)];
        let costs = vec![RuleCost { time, rows: 1, derivations: 2 }];
        let reply = Evaluation { costs, exhausted: None, tables: vec![Table::from_rows(3, [made])] };
        bytes.clear();
        write_reply(&reply, &program, known, &mut bytes).unwrap();
        assert_eq!(read_reply(&host, &mut &bytes[..]).unwrap(), reply);
        assert_eq!((host.text(made[0]), host.unpack(made[1])), ("new", Some(&[sent[1]][..])));
        assert_eq!(host.child_parts(made[2]), Some((sent[2], "new")));
        assert!((0..bytes.len()).all(|length| read_reply(&host, &mut &bytes[..length]).is_err()));
    }
}
