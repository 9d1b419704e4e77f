//! Counts each rule's edits that have the proof `identical`. `docs/benchmarks.md` has the method.

use crate::java::syntax::{Kind, Node};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use fastrand::Rng;

use super::compiler::{CompileError, Compiler, part_of};
use super::fixer::{Alone, Fixer};
use super::{Plan, Tally};
use crate::eval::lines_in;
use crate::finding::{Finding, Patch, Site, Snapshot};
use crate::java::Source;
use crate::jvm::facts::Output;
use crate::telemetry::Step;
use crate::telemetry::text::count;
use crate::verify::{CheckError, is_identical};

/// Adds to `tallies`, and gives the errors of edits that don't compile without the other rules'.
pub(super) fn judge(
    compiler: &mut Compiler,
    fixer: &dyn Fixer,
    findings: &[Finding],
    plan: &Plan,
    tallies: &mut BTreeMap<String, Tally>,
) -> Result<Vec<CompileError>, CheckError> {
    let (base, mut errors) = (compiler.base.clone(), Vec::new());
    let Some(lines) = plan.sample_lines else { return Ok(errors) };
    let step = Step::start("eval", "Compiling each rule's edits alone");
    let mut files: Vec<(&str, usize)> = (base.files().filter(|(path, _)| compiler.compiles(path)))
        .map(|(path, bytes)| (path, lines_in(bytes)))
        .collect();
    Rng::with_seed(plan.seed).shuffle(&mut files);
    let samples: BTreeMap<&String, BTreeSet<&str>> =
        findings.iter().map(|it| (&it.rule, sample(&files, it, lines))).collect();

    for alone in Alone::all(fixer, &base, &samples.values().flatten().copied().collect()) {
        let (Some(sample), Some(tally)) = (samples.get(&alone.rule), tallies.get_mut(&alone.rule))
        else {
            continue;
        };
        let mut patch = alone.patch.clone();
        patch.retain(|path, _| sample.contains(path.as_str()));
        tally.judged = patch.keys().map(|path| alone.sites_in(path).len()).sum();

        let mut hopeful = Vec::new();
        for file in compile(compiler, patch, &mut errors)? {
            let sites = alone.sites_in(&file.path);
            if file.is_identical {
                tally.identical += sites.len();
            } else if let Some(Ok(source)) = base.get(&file.path).map(Source::parse) {
                let members = members(&source);
                let unchanged: Vec<&Site> =
                    sites.iter().copied().filter(|it| file.keeps_member_at(it, &members)).collect();
                // All of them together have just been tried.
                hopeful.extend(unchanged.iter().filter(|_| unchanged.len() < sites.len()));
            }
        }
        for file in compile(compiler, alone.only(&hopeful), &mut errors)? {
            let proven = hopeful.iter().filter(|site| file.is_identical && site.path == file.path);
            tally.identical += proven.count();
        }
    }
    step.finish(&format!("Judged {}", count(tallies.values().map(|it| it.judged).sum(), "edit")));
    Ok(errors)
}

/// The first of `files` in which the rule fired, until they have `lines` between them.
fn sample<'a>(files: &[(&'a str, usize)], finding: &Finding, lines: usize) -> BTreeSet<&'a str> {
    let fired: BTreeSet<&str> = finding.sites.iter().map(|site| site.path.as_str()).collect();
    let mut so_far = 0;
    let files = files.iter().filter(|(path, _)| fired.contains(path)).take_while(|(_, own)| {
        so_far += own;
        so_far - own < lines
    });
    files.map(|(path, _)| *path).collect()
}

/// One file's classes before and after.
struct Compared {
    path: String,
    old: Output,
    new: Output,
    is_identical: bool,
}

/// Of the files of `patch` that compile.
fn compile(
    compiler: &mut Compiler,
    mut patch: Patch,
    errors: &mut Vec<CompileError>,
) -> Result<Vec<Compared>, CheckError> {
    let base = compiler.base.clone();
    while !patch.is_empty() {
        match compiler.compile_files(&base, &patch)? {
            Ok(output) => {
                let compare = |(path, bytes): (String, Arc<[u8]>)| {
                    let (old, new) =
                        (part_of(&compiler.base_output, &path), part_of(&output, &path));
                    let file = Snapshot::from_iter([(path.clone(), bytes)]);
                    let is_identical = is_identical((&base, &old), (&file, &new));
                    Compared { path, old, new, is_identical }
                };
                return Ok(patch.into_iter().map(compare).collect());
            }
            Err(found) => {
                let causes: BTreeSet<&String> = found.iter().flat_map(|it| &it.causes).collect();
                patch.retain(|path, _| !causes.is_empty() && !causes.contains(path));
                errors.extend(found);
            }
        }
    }
    Ok(Vec::new())
}

impl Compared {
    /// Whether the digests of the member around `site` stayed the same. That is only a hint.
    fn keeps_member_at(&self, site: &Site, members: &[RangeInclusive<usize>]) -> bool {
        let member = members.iter().find(|lines| lines.contains(&site.line));
        let member = member.cloned().unwrap_or(site.line..=site.line);
        let (mut has_code, mut keeps_code, mut keeps_shape) = (false, true, true);
        for (id, old) in self.old.classes.iter().filter(|(_, it)| it.source.is_some()) {
            let new = self.new.classes.get(id);
            keeps_shape &= new.is_some_and(|new| new.shape == old.shape);
            for (name, method) in &old.methods {
                if method.lines.range(member.clone()).next().is_some() {
                    has_code = true;
                    let now = new.and_then(|it| it.methods.get(name));
                    keeps_code &= now.is_some_and(|it| it.digest == method.digest);
                }
            }
        }
        let mut dead = self.old.sources.values().flat_map(|it| &it.maybe_dead);
        let may_be_dead = dead.any(|lines| lines.contains(&site.line));
        !may_be_dead && if has_code { keeps_code } else { keeps_shape }
    }
}

/// The lines of each member that isn't a type, outer ones first.
fn members(source: &Source) -> Vec<RangeInclusive<usize>> {
    let is_member = |node: &Node<'_>| {
        node.kind().is_callable()
            || [
                Kind::Block,
                Kind::EnumConstant,
                Kind::FieldDeclaration,
                Kind::LocalVariableDeclaration,
                Kind::ImportDeclaration,
            ]
            .contains(&node.kind())
    };
    let members = source.root().descendants().filter(is_member);
    members.map(|it| source.line_of(it.start())..=source.line_of(it.end())).collect()
}
