//! The relations that can be asked for, and goals over them.

use std::sync::LazyLock;

use hornbeam_datalog::{GoalTerm, Primitive, Program, RelationId, Sources, parse_goal};
use hornbeam_rules::RuleSet;
use rustc_hash::FxHashMap;

use crate::suggest::near_names;
use crate::{Column, Error};

/// A base fact or a result of the built-in rules.
#[derive(Debug)]
pub struct Relation {
    /// Its name in rules and goals.
    pub name: String,
    /// When it holds.
    pub documentation: String,
    /// Its columns, in order.
    pub columns: Vec<Column>,
    /// Whether users may rely on it. The others may change in any release.
    pub is_public: bool,
    /// Whether rules derive it. The others are base facts.
    pub is_derived: bool,
    pub(crate) declared: &'static hornbeam_datalog::Relation,
}

static RELATIONS: LazyLock<Vec<Relation>> =
    LazyLock::new(|| RuleSet::built_in().program.relations.iter().map(Relation::new).collect());

static POSITIONS: LazyLock<FxHashMap<&str, usize>> =
    LazyLock::new(|| RELATIONS.iter().map(|relation| relation.name.as_str()).zip(0..).collect());

impl Relation {
    fn new(declared: &'static hornbeam_datalog::Relation) -> Relation {
        let columns = declared.columns.iter().map(|column| Column {
            name: column.name.clone(),
            type_name: column.type_name.clone(),
            is_number: column.primitive == Primitive::Number,
        });
        Relation {
            name: declared.name.clone(),
            documentation: declared.doc.clone(),
            columns: columns.collect(),
            is_public: declared.public,
            is_derived: declared.derived || declared.public && !RuleSet::built_in().is_extracted(declared),
            declared,
        }
    }

    /// Whether a user's rule file may add rows to it, which the built-in rules then see.
    pub fn is_extension_point(&self) -> bool {
        self.is_public && self.declared.input && !self.is_extracted()
    }

    /// Whether its rows come from the extractor or the models.
    pub(crate) fn is_extracted(&self) -> bool {
        RuleSet::built_in().is_extracted(self.declared)
    }

    /// Every relation, in the order of declaration.
    pub fn all() -> &'static [Relation] {
        &RELATIONS
    }

    pub(crate) fn id(&self) -> RelationId {
        RelationId(POSITIONS[self.name.as_str()])
    }

    pub(crate) fn find(name: &str) -> Option<&'static Relation> {
        POSITIONS.get(name).map(|&position| &RELATIONS[position])
    }

    /// A relation whose rows Rust reads, which edited rules must therefore have kept.
    pub(crate) fn required(name: &str) -> Result<&'static Relation, Error> {
        RuleSet::built_in().check_kept(name).map_err(|report| Error::RuleFile { report })?;
        Relation::named(name)
    }

    /// The relation of this name. The error holds near names, public ones if there are any.
    pub fn named(name: &str) -> Result<&'static Relation, Error> {
        Relation::find(name).ok_or_else(|| {
            let among = |is_public| {
                let relations = Relation::all().iter().filter(|relation| relation.is_public == is_public);
                near_names(name, relations.map(|relation| &relation.name))
            };
            let near = Some(among(true)).filter(|near| !near.is_empty()).unwrap_or_else(|| among(false));
            Error::UnknownRelation { name: name.to_owned(), near }
        })
    }
}

/// Some relations, and all that rules compute them from.
pub(crate) struct Dependencies(Vec<bool>);

impl Dependencies {
    /// By the built-in rules alone.
    pub fn of(names: &[&str]) -> Dependencies {
        Dependencies::within(&RuleSet::built_in().program, names, &[])
    }

    /// Those of the built-in relations `names` and of `others`, in a program that holds the built-in rules.
    pub fn within(program: &Program, names: &[&str], others: &[RelationId]) -> Dependencies {
        let named = names.iter().filter_map(|name| POSITIONS.get(name).copied().map(RelationId));
        Dependencies(program.dependencies(&Vec::from_iter(named.chain(others.iter().copied()))))
    }

    /// One entry for each relation.
    pub fn all(&self) -> &[bool] {
        &self.0
    }

    pub fn has(&self, id: RelationId) -> bool {
        self.0[id.0]
    }

    pub fn contains(&self, name: &str) -> bool {
        POSITIONS.get(name).is_some_and(|&position| self.0[position])
    }
}

/// A question about one relation, checked against its columns.
#[derive(Clone, Debug)]
pub struct Goal {
    relation: &'static Relation,
    pub(crate) terms: Vec<GoalTerm>,
}

impl Goal {
    /// Reads a goal such as `depends_on(_, "App.main", variable, "a")`, or a relation's name, which asks for all of it.
    pub fn parse(text: &str) -> Result<Goal, Error> {
        if !text.contains('(') {
            return Relation::named(text.trim()).map(Goal::from);
        }
        let (name, terms) = parse_terms(text)?;
        let relation = Relation::named(&name)?;
        let columns = &relation.declared.columns;
        check_terms(text, &name, &terms, &relation.columns, |one, other| {
            columns[one].primitive == columns[other].primitive
        })?;
        Ok(Goal { relation, terms })
    }

    /// The relation that it asks about.
    pub fn relation(&self) -> &'static Relation {
        self.relation
    }

    /// The first column whose term equals that of the column `index`.
    pub(crate) fn first_occurrence(&self, index: usize) -> usize {
        first_occurrence(&self.terms, index)
    }
}

pub(crate) fn first_occurrence(terms: &[GoalTerm], index: usize) -> usize {
    terms.iter().position(|term| *term == terms[index]).unwrap_or(index)
}

/// The name of a goal's relation, and its terms.
pub(crate) fn parse_terms(goal: &str) -> Result<(String, Vec<GoalTerm>), Error> {
    let mut sources = Sources::default();
    let file = sources.add("goal", goal);
    let parsed = parse_goal(&sources, file).map_err(|diagnostic| {
        let column = goal[..diagnostic.span.start].chars().count() + 1;
        Error::Goal { goal: goal.to_owned(), problem: format!("{}, at character {column}", diagnostic.message) }
    })?;
    Ok((parsed.relation, parsed.terms.into_iter().map(|(term, _)| term).collect()))
}

/// `are_alike` says whether two columns can hold the same value.
pub(crate) fn check_terms(
    goal: &str,
    relation: &str,
    terms: &[GoalTerm],
    columns: &[Column],
    are_alike: impl Fn(usize, usize) -> bool,
) -> Result<(), Error> {
    if terms.len() != columns.len() {
        let columns = columns.iter().map(|column| column.name.clone()).collect();
        return Err(Error::WrongArity { relation: relation.to_owned(), columns, given: terms.len() });
    }
    let problem = columns.iter().enumerate().find_map(|(index, Column { name: column, type_name, is_number })| {
        let first = first_occurrence(terms, index);
        match (&terms[index], is_number) {
            (GoalTerm::Symbol(text), true) => Some(format!("`{column}` holds numbers, not text like {text:?}")),
            (GoalTerm::Number(number), false) => Some(format!("`{column}` holds text, so write \"{number}\"")),
            (GoalTerm::Variable(name), _) if !are_alike(first, index) => {
                Some(format!("`{name}` stands for both a {} and a {type_name}", columns[first].type_name))
            }
            _ => None,
        }
    });
    problem.map_or(Ok(()), |problem| Err(Error::Goal { goal: goal.to_owned(), problem }))
}

impl From<&'static Relation> for Goal {
    fn from(relation: &'static Relation) -> Goal {
        Goal { relation, terms: vec![GoalTerm::Wildcard; relation.columns.len()] }
    }
}
