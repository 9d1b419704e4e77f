//! Import declarations.

use crate::java::syntax::Node;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Import {
    /// Without any `.*`.
    pub name: String,
    pub is_static: bool,
    pub is_wildcard: bool,
    pub is_module: bool,
}

impl Import {
    pub(crate) fn of(declaration: Node<'_>) -> Self {
        let has = |token| declaration.token(token).is_some();
        Self {
            name: declaration.segments().collect::<Vec<_>>().join("."),
            is_static: has("static"),
            is_wildcard: has("*"),
            is_module: has("module"),
        }
    }

    /// The package or type that it imports from, and the one name that it brings into scope.
    pub(crate) fn single(&self) -> Option<(&str, &str)> {
        self.name.rsplit_once('.').filter(|_| !self.is_wildcard && !self.is_module)
    }
}

impl std::fmt::Display for Import {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}{}", self.name, if self.is_wildcard { ".*" } else { "" })
    }
}
