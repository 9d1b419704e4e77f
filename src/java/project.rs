//! The index of a project's types.

use std::collections::{HashMap, HashSet};

use super::declarations::{Declared, Reach};
use super::{Unit, generated};

pub(crate) struct Project<'a> {
    /// The Java release that the sources are written for.
    pub level: u16,
    files: Vec<(&'a str, &'a Unit)>,
    /// By qualified name. Two modules may each declare a type of one name.
    types: HashMap<&'a str, Vec<(usize, &'a Declared)>>,
    member_type_names: HashSet<&'a str>,
    /// The names of files that did not parse, and so of types about which nothing is known.
    unread_type_names: HashSet<&'a str>,
}

/// A file within its project: the thing to ask what a name means or what type a value has.
#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    pub project: &'a Project<'a>,
    pub path: &'a str,
    pub unit: &'a Unit,
}

impl<'a> Project<'a> {
    /// Takes every file by its path, with its unit if it parsed.
    pub(crate) fn new(level: u16, all: impl Iterator<Item = (&'a str, Option<&'a Unit>)>) -> Self {
        let mut project = Self {
            level,
            files: Vec::new(),
            types: HashMap::new(),
            member_type_names: HashSet::new(),
            unread_type_names: HashSet::new(),
        };
        for (path, unit) in all {
            match unit {
                Some(unit) => project.add(path, unit),
                None => {
                    let name = path.rsplit('/').next().and_then(|name| name.strip_suffix(".java"));
                    project.unread_type_names.extend(name);
                }
            }
        }
        project
    }

    fn add(&mut self, path: &'a str, unit: &'a Unit) {
        for (name, declared) in unit.declarations.types() {
            if let Some(qualified) = &declared.qualified {
                self.types.entry(qualified).or_default().push((self.files.len(), declared));
            }
            if declared.reach == Reach::Member {
                self.member_type_names.insert(name);
            }
        }
        self.files.push((path, unit));
    }

    pub(crate) fn files(&'a self) -> impl Iterator<Item = File<'a>> {
        (0..self.files.len()).map(|index| self.file(index))
    }

    fn file(&'a self, index: usize) -> File<'a> {
        let (path, unit) = self.files[index];
        File { project: self, path, unit }
    }

    pub(super) fn has_member_type(&self, name: &str) -> bool {
        self.member_type_names.contains(name)
    }
}

impl<'a> File<'a> {
    pub(crate) fn is_generated(self) -> bool {
        self.unit.is_marked_generated || generated::is_generated_path(self.path)
    }

    /// Whether the project has a type called `name` in `package` that this file can see.
    pub(crate) fn sees_project_type(self, package: &str, name: &str) -> Option<bool> {
        if self.project.unread_type_names.contains(name) {
            return None;
        }
        let mut homes = self.declarations_of(&qualify(package, name)).peekable();
        match homes.peek() {
            None => Some(false),
            // Another module may or may not be on the class path.
            Some(_) => homes.any(|(home, _)| self.is_compiled_with(home)).then_some(true),
        }
    }

    /// The one declaration that this file means by a qualified name.
    pub(super) fn find_type(self, qualified: &str) -> Option<(File<'a>, &'a Declared)> {
        let mut found: Vec<_> = self.declarations_of(qualified).collect();
        if found.len() > 1 {
            found.retain(|(home, _)| self.is_compiled_with(*home));
        }
        found.pop().filter(|_| found.is_empty())
    }

    fn declarations_of(
        self,
        qualified: &str,
    ) -> impl Iterator<Item = (File<'a>, &'a Declared)> + use<'a> {
        let found = self.project.types.get(qualified).into_iter().flatten();
        found.map(move |(index, declared)| (self.project.file(*index), *declared))
    }

    /// Tests see their module's main sources, but not the other way round.
    fn is_compiled_with(self, other: File<'_>) -> bool {
        let (own, theirs) = (self.source_root(), other.source_root());
        own == theirs || own.replace("src/test/", "src/main/") == theirs
    }

    /// The folder in which the file's package starts.
    fn source_root(self) -> &'a str {
        let folder = self.path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let root = folder.strip_suffix(&self.unit.package.replace('.', "/"));
        root.unwrap_or(folder).trim_end_matches('/')
    }
}

pub(super) fn qualify(package: &str, name: &str) -> String {
    if package.is_empty() { name.to_owned() } else { format!("{package}.{name}") }
}
