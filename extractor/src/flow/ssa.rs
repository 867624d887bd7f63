//! Pruned SSA construction for one variable at a time, at a cost in proportion to its live range.

use super::Cfg;

/// A write, a merge, or one of the constants below. The caller numbers the writes.
pub type Version = u32;

/// What a variable holds before it is assigned.
pub const UNDEFINED: Version = u32::MAX;

/// While a variable is solved, merges are numbered from here.
const FIRST_MERGE: Version = 1 << 31;
const LAST_MERGE: Version = UNDEFINED - 1;

#[derive(Clone, Copy)]
pub struct Access {
    pub block: u32,
    pub reads: bool,
    /// An access that does both reads first.
    pub writes: Option<Version>,
}

pub struct Merge {
    pub version: Version,
    pub block: u32,
    /// Each predecessor with the version that it brings, if defined.
    pub inputs: Vec<(u32, Version)>,
}

/// Scratch space for one function. Entries count only if stamped with the current round, so nothing is cleared.
pub struct Solver<'cfg> {
    cfg: &'cfg Cfg,
    round: u32,
    last_write: Vec<(u32, Version)>,
    on_entry: Vec<(u32, Version)>,
    live: Vec<u32>,
    /// What each candidate merge turned out to be: itself, unless it is redundant.
    replacements: Vec<Version>,
    merge_blocks: Vec<u32>,
    /// The version that each access of the last variable reads.
    pub read: Vec<Version>,
}

impl<'cfg> Solver<'cfg> {
    pub fn new(cfg: &'cfg Cfg) -> Self {
        Solver {
            cfg,
            round: 0,
            last_write: vec![(0, UNDEFINED); cfg.block_count()],
            on_entry: vec![(0, UNDEFINED); cfg.block_count()],
            live: Vec::new(),
            replacements: Vec::new(),
            merge_blocks: Vec::new(),
            read: Vec::new(),
        }
    }

    /// Solves a variable that holds `initial` on entry. `accesses` are in the order of their instructions. The merges
    /// that it needs are numbered from `first_free`.
    pub fn solve(&mut self, accesses: &[Access], initial: Version, first_free: Version) -> Vec<Merge> {
        self.round += 1;
        self.find_live_blocks(accesses);
        self.place_merges(initial);
        self.remove_redundant_merges(initial);

        let mut numbers = vec![UNDEFINED; self.merge_blocks.len()];
        let kept = (0..numbers.len()).filter(|&merge| self.replacements[merge] == FIRST_MERGE + merge as u32);
        let kept: Vec<usize> = kept.collect();
        for (number, &merge) in (first_free..).zip(&kept) {
            numbers[merge] = number;
        }
        let numbered = |solver: &Self, version| match solver.resolve(version) {
            merge @ FIRST_MERGE..=LAST_MERGE => numbers[(merge - FIRST_MERGE) as usize],
            write => write,
        };

        self.read.clear();
        let mut current = None;
        for access in accesses {
            let version = match current {
                Some((block, version)) if block == access.block => version,
                _ if access.reads => numbered(self, self.on_entry[access.block as usize].1),
                _ => UNDEFINED,
            };
            self.read.push(version);
            current = Some((access.block, access.writes.unwrap_or(version)));
        }
        let merges = kept.into_iter().map(|merge| {
            let block = self.merge_blocks[merge];
            let inputs = self.inputs(block, initial).map(|(from, version)| (from, numbered(self, version)));
            Merge { version: numbers[merge], block, inputs: inputs.filter(|input| input.1 != UNDEFINED).collect() }
        });
        merges.collect()
    }

    fn find_live_blocks(&mut self, accesses: &[Access]) {
        self.live.clear();
        for access in accesses {
            if access.reads && self.last_write[access.block as usize].0 != self.round {
                self.mark_live(access.block);
            }
            if let Some(version) = access.writes {
                self.last_write[access.block as usize] = (self.round, version);
            }
        }
        let mut next = 0;
        while let Some(&block) = self.live.get(next) {
            next += 1;
            for &predecessor in self.cfg.predecessors(block) {
                if self.last_write[predecessor as usize].0 != self.round {
                    self.mark_live(predecessor);
                }
            }
        }
        self.live.iter_mut().for_each(|block| *block = self.cfg.rank(*block));
        self.live.sort_unstable();
        self.live.iter_mut().for_each(|rank| *rank = self.cfg.order()[*rank as usize]);
    }

    fn mark_live(&mut self, block: u32) {
        if self.on_entry[block as usize].0 != self.round {
            self.on_entry[block as usize] = (self.round, UNDEFINED);
            self.live.push(block);
        }
    }

    /// In reverse postorder all inputs are known, except at the head of a loop, which gets a merge for now.
    fn place_merges(&mut self, initial: Version) {
        self.replacements.clear();
        self.merge_blocks.clear();
        for index in 0..self.live.len() {
            let block = self.live[index];
            let heads_loop =
                self.cfg.predecessors(block).iter().any(|&from| self.cfg.rank(from) >= self.cfg.rank(block));
            let common = if heads_loop { None } else { only(self.inputs(block, initial).map(|input| input.1)) };
            self.on_entry[block as usize].1 = common.unwrap_or_else(|| {
                self.merge_blocks.push(block);
                self.replacements.push(FIRST_MERGE + self.replacements.len() as u32);
                self.replacements[self.replacements.len() - 1]
            });
        }
    }

    fn remove_redundant_merges(&mut self, initial: Version) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for index in 0..self.merge_blocks.len() {
                let merge = FIRST_MERGE + index as u32;
                if self.replacements[index] != merge {
                    continue;
                }
                let inputs = self.inputs(self.merge_blocks[index], initial).map(|input| self.resolve(input.1));
                if let Some(common) = only(inputs.filter(|&input| input != merge)) {
                    self.replacements[index] = common;
                    has_changed = true;
                }
            }
        }
    }

    /// What enters `block` along each edge. The entry edge counts as coming from the block itself.
    fn inputs(&self, block: u32, initial: Version) -> impl Iterator<Item = (u32, Version)> {
        let on_exit = |from: u32| match self.last_write[from as usize] {
            (round, version) if round == self.round => version,
            _ => self.on_entry[from as usize].1,
        };
        let from_outside = self.cfg.is_root(block).then_some((block, initial));
        self.cfg.predecessors(block).iter().map(move |&from| (from, on_exit(from))).chain(from_outside)
    }

    fn resolve(&self, mut version: Version) -> Version {
        while let FIRST_MERGE..=LAST_MERGE = version {
            match self.replacements[(version - FIRST_MERGE) as usize] {
                same if same == version => break,
                other => version = other,
            }
        }
        version
    }
}

/// The one version that all are equal to.
fn only(mut versions: impl Iterator<Item = Version>) -> Option<Version> {
    let first = versions.next()?;
    versions.all(|version| version == first).then_some(first)
}
