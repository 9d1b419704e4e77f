//! A test class on its way to being kept.

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Place {
    /// An index into `Model::modules`.
    pub module: usize,
    /// From the top of the repository. No file is there yet.
    pub path: String,
    /// Its qualified name.
    pub class: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Draft {
    pub place: Place,
    /// The whole file, with `\n` for line ends and in ASCII but for the licence header.
    pub text: String,
    /// Its test methods, in order. Each has a name of its own.
    pub tests: Vec<Test>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Test {
    pub name: String,
    pub author: Author,
    /// Whether the explorer saw it kill a mutant that no existing test kills.
    pub kills_a_mutant: bool,
}

/// From the cheapest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Author {
    Holders,
    Explorer,
    Model,
}

impl Draft {
    /// Takes a file that someone else wrote. Fails with what is wrong with it.
    pub(crate) fn read(place: &Place, text: &str, author: Author) -> Result<Self, String> {
        Err(String::new())
    }

    /// Without the other tests, and the fields, helpers and imports that only those needed.
    /// `None` if no test is left.
    pub(crate) fn keeping(&self, wanted: impl Fn(&Test) -> bool) -> Option<Self> {
        None
    }

    /// With the tests of `other`, which is for the same place, and what they need. A test that is
    /// here already is left out, and one whose name is taken gets another.
    pub(crate) fn joined(&self, other: &Self) -> Self {
        self.clone()
    }

    /// The test that holds a line of the text, counted from 1.
    pub(crate) fn test_at(&self, line: usize) -> Option<&Test> {
        None
    }
}
