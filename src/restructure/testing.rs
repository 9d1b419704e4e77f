//! Tries a craft on some files, which must compile and print the same before and after.

use std::sync::Arc;

use super::patching::patch_of;
use super::prelude::*;
use super::question::Pick;
use crate::config::Restructure;
use crate::finding::Snapshot;
use crate::java::{Cache, Setting, in_pool};
use crate::rules::{compile_and_run, path_of};

#[derive(Clone)]
pub(super) struct Case {
    craft: &'static dyn Craft,
    pub config: Restructure,
    pub follows_habits: bool,
    pub level: u16,
    pub tree: Snapshot,
    /// The file whose first candidate is tried.
    pub path: String,
    advice: Option<Advice>,
}

pub(super) struct Done {
    pub tree: Snapshot,
    /// Of the case's own file.
    pub text: String,
    pub change: Change,
}

impl Case {
    /// `text` is a whole file, at Java 17.
    pub(super) fn new(craft: &'static dyn Craft, text: &str) -> Self {
        let (config, tree, path) = (Restructure::default(), Snapshot::default(), path_of(text));
        Self { craft, config, follows_habits: false, level: 17, tree, path, advice: None }
            .beside(text)
    }

    /// Adds a file, such as a collaborator or the outline of a library's class.
    pub(super) fn beside(self, text: &str) -> Self {
        self.with_file(&path_of(text), text)
    }

    pub(super) fn with_file(mut self, path: &str, text: &str) -> Self {
        self.tree.apply(&[(path.to_owned(), Arc::from(text.as_bytes()))].into());
        self
    }

    pub(super) fn configured(mut self, toml: &str) -> Self {
        self.config = toml::from_str(toml).unwrap();
        self
    }

    pub(super) fn advised(self, advice: Advice) -> Self {
        Self { advice: Some(advice), ..self }
    }

    /// As if a model had picked these options of the menu, from 0, with these names.
    pub(super) fn picking(self, picks: &[(usize, &str)]) -> Self {
        let Some(Question::Choose(menu)) = self.found().remove(0).question else {
            panic!("it asks for no choice")
        };
        let pick = |(option, name): &(usize, &str)| Pick {
            key: menu.options[*option].key.clone(),
            name: (*name).to_owned(),
        };
        self.advised(Advice::Picks(picks.iter().map(pick).collect()))
    }

    pub(super) fn found(&self) -> Vec<Candidate> {
        self.ask(|scene, file| self.craft.find(scene, file))
    }

    #[track_caller]
    pub(super) fn done(&self) -> Done {
        let done = self.attempt(0).unwrap_or_else(|it| panic!("declined: {it:?}"));
        let before = compile_and_run(self.level, &self.tree).unwrap_or_else(|it| panic!("{it}"));
        let after = compile_and_run(self.level, &done.tree);
        assert_eq!(after, Ok(before), "{}", done.text);
        done
    }

    #[track_caller]
    pub(super) fn declined(&self) -> Declined {
        self.attempt(0).map(|done| done.text).unwrap_err()
    }

    /// On the candidate at `position`, without compiling.
    pub(super) fn attempt(&self, position: usize) -> Result<Done, Declined> {
        self.ask(|scene, file| {
            let found = self.craft.find(scene, file);
            let candidate = found.get(position).expect("it finds a candidate");
            assert!(self.craft.rules().contains(&candidate.rule));
            let change = self.craft.change(scene, file, candidate, self.advice.as_ref())?;
            let patched = patch_of(scene, &self.tree, file.project, &change)?;
            let mut tree = self.tree.clone();
            tree.apply(&patched.patch);
            let text = String::from_utf8_lossy(tree.get(&self.path).unwrap()).into_owned();
            Ok(Done { tree, text, change })
        })
    }

    fn ask<T: Send>(&self, question: impl FnOnce(&Scene<'_>, &File<'_>) -> T + Send) -> T {
        let project = Cache::default().project_of(&self.tree, self.level, &Setting::default());
        let home = project.homes().iter().find(|it| *it.path == self.path).expect("it parses");
        let scene = Scene {
            config: &self.config,
            follows_habits: self.follows_habits,
            may_edit: &|_| true,
        };
        in_pool(|| question(&scene, &File::new(&project, home)))
    }
}

impl Done {
    pub(super) fn text_of(&self, path: &str) -> String {
        String::from_utf8_lossy(self.tree.get(path).expect("there is such a file")).into_owned()
    }
}
