//! How rules are evaluated, as plain data that every back end shares.
//!
//! A rule starts from one empty binding of its variables. Each step turns a binding into any number of bindings, and
//! each one that passes the last step gives a row of the head.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RelationId(pub usize);

/// What the bits of a value stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Primitive {
    Number,
    Symbol,
    Entity,
    Record,
}

impl Primitive {
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Symbol => "symbol",
            Self::Entity => "entity",
            Self::Record => "record",
        }
    }
}

/// Relations that depend on each other, with their rules. Each starts with its supplied rows and its facts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stratum {
    pub relations: Vec<RelationId>,
    /// The arity of each relation that the planner made to hold part of a rule.
    pub intermediates: Vec<usize>,
    /// The relations outside the stratum that its rules use.
    pub reads: Vec<RelationId>,
    pub recursive: bool,
    /// A relation of this stratum occurs only in a rule's first step, or in both of its first two. Those steps are
    /// joins whose keys are distinct variables.
    pub rules: Vec<Rule>,
    /// Those of its relations in which one row can take the place of others.
    pub merges: Vec<(RelationId, Merge)>,
    /// A hash of all that decides what it derives from its inputs, which is the same in any program that has it.
    pub fingerprint: u128,
}

impl Stratum {
    /// The relations that it derives, and then those that it reads.
    pub fn uses(&self) -> impl Iterator<Item = RelationId> + Clone {
        self.relations.iter().chain(&self.reads).copied()
    }

    /// Whether each derived row can be followed on its own: no rule joins two growing tables, and no row replaces
    /// another while they grow. Such a stratum needs no index but those of complete relations.
    pub fn is_linear(&self) -> bool {
        let joins_two =
            |rule: &Rule| matches!(rule.steps.get(1), Some(Step::Join { table, .. }) if self.derives(*table));
        !self.recursive || self.merges.is_empty() && !self.rules.iter().any(joins_two)
    }

    /// The same plan, with each relation numbered by its place in [`Stratum::uses`]. It must have no merges.
    pub fn localised(&self) -> Stratum {
        let places = FxHashMap::from_iter(self.uses().zip((0..).map(RelationId)));
        let (mut local, place) = (self.clone(), |id: RelationId| places[&id]);
        local.relations.iter_mut().chain(&mut local.reads).for_each(|id| *id = place(*id));
        for rule in &mut local.rules {
            rule.steps.iter_mut().for_each(|step| step.renumber(&place));
            if let Table::Declared(id) = &mut rule.head {
                *id = place(*id);
            }
        }
        local
    }

    /// Where a table is among those that it derives: first the relations, then the intermediate ones.
    pub fn position(&self, table: Table) -> Option<usize> {
        match table {
            Table::Declared(relation) => self.relations.iter().position(|&other| other == relation),
            Table::Intermediate(index) => Some(self.relations.len() + index),
        }
    }

    pub fn merge(&self, relation: RelationId) -> Option<&Merge> {
        self.merges.iter().find(|(merged, _)| *merged == relation).map(|(_, merge)| merge)
    }

    pub fn derives(&self, table: Table) -> bool {
        match table {
            Table::Declared(relation) => self.relations.contains(&relation),
            Table::Intermediate(_) => true,
        }
    }
}

/// How the rows of a relation replace each other. A back end need do this only as far as recursion needs in order to
/// end, and may keep the rows that were replaced, since the scheduler finishes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Merge {
    /// Rows that agree in the other columns are joined in these.
    Lattices(Vec<(usize, Lattice)>),
    /// Among the rows that agree in the columns of `key`, one goes if a test says that another subsumes it, and none
    /// says the reverse.
    Subsumption { key: Vec<usize>, tests: Vec<Subsumption> },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lattice {
    pub lub: Lub,
    pub bottom: Option<Constant>,
    pub top: Option<Constant>,
}

/// The least upper bound of two values. Apart from the last, each is the runtime's function of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lub {
    Min,
    Max,
    BitOr,
    BitAnd,
    /// Two different values give the top, unless one is the bottom.
    Flat,
}

impl Lub {
    pub(crate) fn dual(self) -> Lub {
        match self {
            Lub::Min => Lub::Max,
            Lub::Max => Lub::Min,
            Lub::BitOr => Lub::BitAnd,
            Lub::BitAnd => Lub::BitOr,
            Lub::Flat => Lub::Flat,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Subsumption {
    /// Its only rule takes two rows, end to end, from the first intermediate table. It derives a row if the second
    /// subsumes the first.
    pub plan: Stratum,
    /// Whether it reads no relation of the stratum, so that it can be tested before they are complete.
    pub is_early: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Table {
    Declared(RelationId),
    /// An index into [`Stratum::intermediates`].
    Intermediate(usize),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rule {
    pub head: Table,
    pub row: Vec<Operand>,
    pub steps: Vec<Step>,
    /// Variables are numbered below this, in the order that they are bound. Each is bound once.
    pub variables: usize,
    /// The rule as written, of which this may be a part.
    pub span: Span,
}

impl Rule {
    /// Whether the head keeps all that tells one solution of the body from another.
    pub fn derives_each_row_once(&self) -> bool {
        let is_kept = |variable: &Variable| self.row.contains(&Operand::Variable(*variable));
        self.steps.iter().all(|step| match step {
            Step::Join { columns, .. } => !columns.contains(&Access::Ignore) && step.binds().iter().all(is_kept),
            Step::Range { result, .. } => is_kept(result),
            _ => true,
        })
    }

    /// The tables without a row in each of which it derives nothing.
    pub fn required(&self) -> impl Iterator<Item = Table> {
        self.steps.iter().filter_map(|step| match step {
            Step::Join { table, .. } => Some(*table),
            Step::Exists { relation, negated: false, .. } => Some(Table::Declared(*relation)),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Variable(pub usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Constant {
    Number(i32),
    Symbol(String),
    Nil,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Operand {
    Variable(Variable),
    Constant(Constant),
}

impl Operand {
    pub fn variable(&self) -> Option<Variable> {
        match self {
            Self::Variable(variable) => Some(*variable),
            Self::Constant(_) => None,
        }
    }
}

/// What a join does with one column.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Access {
    /// It must equal a value that is known before the join.
    Key(Operand),
    Bind(Variable),
    Ignore,
}

impl Access {
    /// What the column's value is called afterwards.
    pub fn term(&self) -> Option<Operand> {
        match self {
            Self::Key(operand) => Some(operand.clone()),
            Self::Bind(variable) => Some(Operand::Variable(*variable)),
            Self::Ignore => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Step {
    /// Goes on once for each matching row.
    Join { table: Table, columns: Vec<Access> },
    /// Goes on if some row has these values, or, when negated, if none has.
    Exists { relation: RelationId, key: Vec<Option<Operand>>, negated: bool },
    /// Goes on if the outcome differs from `negated`. A match with a bad pattern has no outcome.
    Test { test: Test, operands: [Operand; 2], negated: bool },
    /// Goes on if the functor has a value.
    Compute { result: Variable, functor: Functor, operands: Vec<Operand> },
    /// Goes on if the constructor made `value`, binding what it was made from.
    Destructure { constructor: Constructor, value: Operand, parts: Vec<Variable> },
    /// Goes on once for each number from a start to an end, by a step if there is a third operand.
    Range { result: Variable, operands: Vec<Operand> },
    /// Folds `target` over every binding that `steps` give. Of the variables bound so far they use only `group`, and
    /// what they bind is not seen afterwards. A minimum or maximum of nothing has no value.
    Aggregate { result: Variable, fold: Fold, target: Operand, group: Vec<Variable>, steps: Vec<Step> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Test {
    Equal,
    NumberLess,
    SymbolLess,
    Contains,
    Matches,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Constructor {
    Record,
    /// From a parent and a symbol.
    Child,
}

/// A count is a sum of ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fold {
    Sum,
    Min,
    Max,
    MinSymbol,
    MaxSymbol,
}

/// Apart from the first two, each is the runtime's function of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Functor {
    Identity,
    Construct(Constructor),
    Negate,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    BitNot,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    LogicalNot,
    LogicalAnd,
    LogicalOr,
    LogicalXor,
    Min,
    Max,
    MinSymbol,
    MaxSymbol,
    Cat,
    Strlen,
    Substr,
    ToString,
    ToNumber,
    /// The greatest lower bound of two values in a flat lattice, given its top and any bottom.
    FlatMeet,
    ResultKind,
    ResultText,
    PatternsOverlap,
    PatternIncludes,
    BacktrackingGrowth,
    BacktrackingText,
}

impl Step {
    /// Makes it read other relations.
    pub fn renumber(&mut self, new: &dyn Fn(RelationId) -> RelationId) {
        match self {
            Self::Join { table: Table::Declared(relation), .. } | Self::Exists { relation, .. } => {
                *relation = new(*relation)
            }
            Self::Aggregate { steps, .. } => steps.iter_mut().for_each(|step| step.renumber(new)),
            _ => {}
        }
    }

    /// The variables that must be bound before this step.
    pub fn reads(&self) -> Vec<Variable> {
        let variables = |operands: &[Operand]| operands.iter().filter_map(Operand::variable).collect();
        match self {
            Self::Join { columns, .. } => columns
                .iter()
                .filter_map(|access| if let Access::Key(key) = access { key.variable() } else { None })
                .collect(),
            Self::Exists { key, .. } => key.iter().flatten().filter_map(Operand::variable).collect(),
            Self::Test { operands, .. } => variables(operands),
            Self::Compute { operands, .. } | Self::Range { operands, .. } => variables(operands),
            Self::Destructure { value, .. } => value.variable().into_iter().collect(),
            Self::Aggregate { group, .. } => group.clone(),
        }
    }

    /// The variables that this step binds for later ones.
    pub fn binds(&self) -> Vec<Variable> {
        match self {
            Self::Join { columns, .. } => columns
                .iter()
                .filter_map(|access| if let Access::Bind(variable) = access { Some(*variable) } else { None })
                .collect(),
            Self::Exists { .. } | Self::Test { .. } => Vec::new(),
            Self::Destructure { parts, .. } => parts.clone(),
            Self::Compute { result, .. } | Self::Range { result, .. } | Self::Aggregate { result, .. } => vec![*result],
        }
    }
}
