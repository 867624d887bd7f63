//! What models say about absent libraries, in the form that the link stage reads.

use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Library {
    /// The modelled types of statically typed languages.
    pub types: Vec<OutsideType>,
    /// The language and name of each heading in the models of the other languages.
    pub headings: BTreeSet<(&'static str, String)>,
}

impl Library {
    /// Whether a model is about `module`, or about something inside it.
    pub fn describes(&self, language: &'static str, module: &str) -> bool {
        let following = self.headings.range((language, module.to_owned())..);
        let mut rests = following.map_while(|(own, name)| name.strip_prefix(module).filter(|_| *own == language));
        rests.any(|rest| rest.is_empty() || rest.starts_with(['.', '/']))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OutsideType {
    /// Qualified with dots, as in `java.util.Map.Entry`.
    pub name: String,
    pub type_parameters: Vec<String>,
    pub supertypes: Vec<TypeTerm>,
    /// Only some of the type's methods. Each may stand for several overloads.
    pub methods: Vec<Signature>,
    /// Fields, static or not, with their types.
    pub fields: Vec<(String, TypeTerm)>,
    /// The method that a lambda of this type implements.
    pub functional_method: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    /// `<init>` for a constructor.
    pub name: String,
    pub type_parameters: Vec<String>,
    /// `None` matches any arguments.
    pub parameters: Option<Vec<TypeTerm>>,
    /// Whether the last parameter stands for any number of arguments of its type.
    pub is_variadic: bool,
    pub returns: TypeTerm,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TypeTerm {
    Unknown,
    /// `void` included.
    Primitive(String),
    /// A type parameter of the type or method.
    Variable(String),
    Named {
        name: String,
        arguments: Vec<TypeTerm>,
    },
    Array(Box<TypeTerm>),
}
