//! The policies by which points-to tells the runs of a function apart.

/// What a context is. Each but the first costs several times as much as none, and gives smaller sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ContextPolicy {
    /// All runs of a function are one.
    #[default]
    Insensitive,
    /// The last call.
    OneCall,
    /// The last two calls.
    TwoCall,
    /// The receiver.
    OneObject,
    /// The receiver, and the receiver that made it.
    TwoObject,
    /// The call and the receiver, for functions through which objects flow in and out again.
    Selective,
}

impl ContextPolicy {
    /// Every policy, with its name.
    pub const ALL: &[(&str, ContextPolicy)] = &[
        ("insensitive", Self::Insensitive),
        ("1-call", Self::OneCall),
        ("2-call", Self::TwoCall),
        ("1-object", Self::OneObject),
        ("2-object", Self::TwoObject),
        ("selective", Self::Selective),
    ];

    /// The row of `context_policy`.
    pub(crate) fn row(self) -> Option<&'static str> {
        Self::ALL.iter().find(|(_, policy)| *policy == self && self != Self::Insensitive).map(|(name, _)| *name)
    }
}
