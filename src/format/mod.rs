//! The `format` stage: the project's own formatter, or else google-java-format.
//!
//! It serves twice. As a `Proposer` it formats whole files. As a `Finish` it formats what other
//! stages wrote, so that each of their commits passes the project's format check.

mod finish;
mod google;
mod own;
mod propose;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::changes::{Lines, Piece, has_lost_encoding};
use crate::config::{Config, FormatTool};
use crate::finding::{Snapshot, Stage, Unread};
use crate::java::Source;
use crate::toolchain::build::Layout;
use crate::toolchain::project_code::Door;
use crate::verify::Ground;
use google::Google;
use own::Own;

/// The name of its finding, as `rules.disable` spells it.
pub(crate) const RULE: &str = "format";

/// What a formatter works on.
pub(crate) struct Project<'a> {
    pub ground: &'a dyn Ground,
    pub layout: Layout,
    pub build_files: Vec<(String, Vec<u8>)>,
    pub door: &'a Door,
    pub config: &'a Config,
}

/// A file's path, and what it holds at some point.
type Version = (String, Arc<[u8]>);
/// The formatter's text, or why there is none.
type Answer = Result<Arc<[u8]>, String>;

trait Tool {
    /// As a person would call it.
    fn name(&self) -> String;

    /// It may leave out any version but the last of each path. Fails with the cause and the remedy.
    fn format(&self, versions: &[Version]) -> Result<Vec<(Version, Answer)>, String>;

    fn covers(&self, _path: &str) -> bool {
        true
    }

    /// Whether the project's check may demand more of it than layout, such as sorted imports.
    fn is_the_projects(&self) -> bool {
        false
    }

    /// Whether the project wants all of a file formatted once any of it is changed.
    fn has_ratchet(&self) -> bool {
        false
    }

    fn build_launches(&self) -> usize {
        0
    }
}

/// A chosen plugin that the project's build tool can't run. No other formatter may stand in.
struct Misfit;

impl Tool for Misfit {
    fn name(&self) -> String {
        "`format.tool`".to_owned()
    }

    fn format(&self, _: &[Version]) -> Result<Vec<(Version, Answer)>, String> {
        Err(format!(
            "`format.tool` names a plugin that this project's build tool doesn't have.\n\
             Choose another in {}, or give a `format.command`.",
            crate::config::FILE_NAME
        ))
    }
}

pub(crate) struct Formatter<'a> {
    tool: Box<dyn Tool + 'a>,
    start: &'a Snapshot,
    config: &'a Config,
    /// What it would change in each version, or why it can't say. Nothing is asked twice.
    known: RefCell<BTreeMap<Version, Result<Vec<Piece>, String>>>,
    failure: RefCell<Option<String>>,
    has_worked: Cell<bool>,
}

impl<'a> Formatter<'a> {
    /// The project's formatter. If it has none, google-java-format is taken only to `impose` one.
    pub(crate) fn of(project: Project<'a>, impose: bool) -> Option<Self> {
        let (start, config) = (project.ground.sources(), project.config);
        let own = Own::of(&project);
        let tool: Box<dyn Tool + 'a> = match (config.format.tool, own) {
            (FormatTool::None, _) => return None,
            (FormatTool::GoogleJavaFormat, _) => Box::new(Google::new(project)),
            (_, Some(own)) => Box::new(own),
            (FormatTool::Auto, None) if impose => Box::new(Google::new(project)),
            (FormatTool::Auto, None) => return None,
            (_, None) => Box::new(Misfit),
        };
        let (known, failure) = (RefCell::default(), RefCell::default());
        Some(Self { tool, start, config, known, failure, has_worked: Cell::new(false) })
    }

    /// The first failure of the formatter as a whole, with its cause and remedy.
    pub(crate) fn failure(&self) -> Option<String> {
        self.failure.borrow().clone()
    }

    /// The files of `tree` that it was asked about, and could not format.
    pub(crate) fn unread(&self, tree: &Snapshot) -> Vec<Unread> {
        let known = self.known.borrow();
        let in_tree = known.iter().filter(|((path, bytes), _)| tree.get(path) == Some(bytes));
        let failed = in_tree.filter_map(|((path, _), pieces)| Some((path, pieces.as_ref().err()?)));
        failed.map(|(path, reason)| Unread { path: path.clone(), reason: reason.clone() }).collect()
    }

    pub(crate) fn build_launches(&self) -> usize {
        self.tool.build_launches()
    }

    /// Asks the tool, in one go, about those of `versions` that are new.
    fn learn(&self, mut versions: Vec<Version>) {
        let mut known = self.known.borrow_mut();
        // The last of a path must stay the last.
        let mut seen = BTreeSet::new();
        versions.reverse();
        versions.retain(|it| self.tool.covers(&it.0) && !known.contains_key(it));
        versions.retain(|it| seen.insert(it.clone()));
        versions.reverse();
        versions.retain(|version| {
            let Err(cause) = Source::parse(&version.1) else { return true };
            known.insert(version.clone(), Err(cause.to_string()));
            false
        });
        if versions.is_empty() || (self.failure.borrow().is_some() && !self.has_worked.get()) {
            return;
        }
        match self.tool.format(&versions) {
            Ok(answers) => {
                self.has_worked.set(true);
                for (version, answer) in answers {
                    let pieces = answer.and_then(|new| self.changes(&version.1, &new));
                    known.insert(version, pieces);
                }
            }
            Err(cause) => drop(self.failure.borrow_mut().get_or_insert(cause)),
        }
    }

    fn changes(&self, old: &[u8], new: &Arc<[u8]>) -> Result<Vec<Piece>, String> {
        let mut pieces = Piece::between(&Lines::of(old), &Lines::of(new));
        pieces.retain(|piece| piece.is_layout || self.tool.is_the_projects());
        let name = self.tool.name();
        if pieces.is_empty() {
            Ok(pieces)
        } else if has_lost_encoding(old, new) {
            Err(format!("{name} doesn't keep its encoding"))
        } else if new.trim_ascii().is_empty() || Source::parse(new).is_err() {
            Err(format!("what {name} makes of it is no valid Java"))
        } else {
            Ok(pieces)
        }
    }

    /// `None` if the tool has not said, or could not.
    fn pieces(&self, path: &str, bytes: &Arc<[u8]>) -> Option<Vec<Piece>> {
        self.known.borrow().get(&(path.to_owned(), Arc::clone(bytes)))?.clone().ok()
    }
}

/// Whether the configuration has the stage on.
pub(crate) fn is_enabled(config: &Config) -> bool {
    config.enables(Stage::Format, RULE)
}

#[cfg(test)]
mod tests;
