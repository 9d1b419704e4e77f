//! Why the engine leaves a nest as it is.

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(super) enum Obstacle {
    #[error("More work follows the nested `if`, and an early exit would skip it.")]
    MoreWork,
    #[error("The statement after the nested `if` is too long to repeat in a guard.")]
    LongExit,
    #[error(
        "The statement after the nested `if` would move into a `try`, `switch` or \
         `synchronized`, where it could act differently."
    )]
    Boundary,
    #[error("Java allows no early exit there, or one would hide an exception.")]
    NoExit,
    #[error("A name that is declared in the nested `if` is used again after it.")]
    NameClash,
    #[error("A comment would no longer stand next to what it describes.")]
    Comment,
    #[error("The branches are alternatives of like weight, so none would read as a guard.")]
    EvenBranches,
    #[error("The condition is a constant, which switches code on or off.")]
    Constant,
    #[error("Guard clauses would not make the method simpler.")]
    NoGain,
    #[error("Burnish could not make sure that an early exit would compile there.")]
    Unsure,
}
