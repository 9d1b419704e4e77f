//! The warm worker, as the check uses it: whole trees in, and every error out.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use crate::finding::{Patch, Snapshot};
use crate::java::syntax::words;
use crate::jvm::facts::{Output, TestUnit};
use crate::jvm::{Extent, JvmError, Workbench};
use crate::telemetry::Step;
use crate::telemetry::text::{count, shorten};
use crate::toolchain::build::model::Model;
use crate::toolchain::project_code::Door;
use crate::verify::CheckError;

/// javac stops at 100 errors, and by default analyses no flow once it has one.
const ALL_ERRORS: [&str; 3] = ["-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW"];
/// How often one compilation may fail before all files are put back.
const ROUNDS: usize = 4;
const TEST_LIMIT: Duration = Duration::from_mins(3);

pub(super) struct Compiler {
    workbench: Workbench,
    compilations: usize,
    pub base: Snapshot,
    pub base_output: Arc<Output>,
    /// The last tree that compiled with all its dependents.
    settled: Snapshot,
    /// Whether other text has been tried since.
    has_strayed: bool,
}

#[derive(Debug, Clone)]
pub(super) struct CompileError {
    /// Empty if the compiler named no file.
    pub path: String,
    /// In the untouched file.
    pub line: usize,
    pub message: String,
    /// The line that the compiler saw.
    pub code: String,
    /// The changed files that may have caused it: its own, or else those that it names.
    pub causes: Vec<String>,
}

pub(super) type Compiled = Result<Arc<Output>, Vec<CompileError>>;

impl Compiler {
    /// The inner error says why the worker can't compile `base`.
    pub(super) fn open(
        door: &Door,
        model: &Model,
        base: &Snapshot,
    ) -> Result<Result<Self, JvmError>, CheckError> {
        let step = Step::start("eval", "Compiling the untouched sources");
        let (mut model, mut compilations) = (model.clone(), 0);
        for compilation in model.modules.iter_mut().flat_map(|it| &mut it.compilations) {
            compilation.options.extend(ALL_ERRORS.map(String::from));
            compilations += 1;
        }
        let opened = Workbench::open_unchecked(door, &model).and_then(|mut workbench| {
            // The build may have rewritten its copy, as a formatter does.
            let own = compiled_part(base, &workbench.output());
            Ok((workbench.compile(&own)?.map_err(JvmError::Unfaithful)?, workbench))
        });
        let (base_output, workbench) = match opened {
            Err(JvmError::Process(cause)) => return Err(cause.into()),
            Err(cause) => return Ok(Err(cause)),
            Ok(opened) => opened,
        };
        step.finish(&format!("Compiled {}", count(base_output.classes.len(), "class")));
        let (base, settled) = (base.clone(), base.clone());
        Ok(Ok(Self { workbench, compilations, base, base_output, settled, has_strayed: false }))
    }

    pub(super) fn compiles(&self, path: &str) -> bool {
        self.base_output.sources.contains_key(path)
    }

    /// With all that depends on what changed.
    pub(super) fn compile(&mut self, tree: &Snapshot) -> Result<Compiled, CheckError> {
        if std::mem::take(&mut self.has_strayed) {
            let _compiled_before = self.ask(Extent::Patched, &self.settled.clone())?;
        }
        let is_wide = tree.changes_since(&self.settled).len() * 3 > self.base_output.sources.len();
        let compiled =
            self.ask(if is_wide { Extent::Everything } else { Extent::Affected }, tree)?;
        if compiled.is_ok() {
            self.settled = tree.clone();
        }
        Ok(compiled)
    }

    /// Only the files of `patch`, against the classes of `around`, which must compile.
    pub(super) fn compile_files(
        &mut self,
        around: &Snapshot,
        patch: &Patch,
    ) -> Result<Compiled, CheckError> {
        if !around.changes_since(&self.settled).is_empty() {
            let _compiled_before = self.compile(around)?;
        }
        let mut tree = around.clone();
        tree.apply(patch);
        self.has_strayed = true;
        self.ask(Extent::Patched, &tree)
    }

    /// Puts back the files that keep `tree` from compiling, since one error can hide others.
    pub(super) fn compile_what_it_can(
        &mut self,
        tree: &mut Snapshot,
    ) -> Result<(Arc<Output>, Vec<CompileError>), CheckError> {
        let step = Step::start("eval", "Compiling the result");
        let (mut all, mut rounds_left) = (Vec::new(), ROUNDS * self.compilations);
        loop {
            let errors = match self.compile(tree)? {
                Ok(output) => {
                    step.finish(&count(all.len(), "compiler error"));
                    return Ok((output, all));
                }
                Err(errors) => errors,
            };
            if tree.changes_since(&self.base).is_empty() {
                let error = errors.into_iter().next().map(|it| it.message).unwrap_or_default();
                return Err(CheckError::FailsUnpatched(error));
            }
            let causes: BTreeSet<&String> = errors.iter().flat_map(|it| &it.causes).collect();
            let before = |path: &&String| Some(((*path).clone(), Arc::clone(self.base.get(path)?)));
            tree.apply(&causes.iter().filter_map(before).collect());
            rounds_left = rounds_left.saturating_sub(1);
            if causes.is_empty() || rounds_left == 0 {
                *tree = self.base.clone();
            }
            all.extend(errors);
        }
    }

    /// The unit of a test that a build names, as in "`a.b.Test.method`: message".
    pub(super) fn unit_of(&self, complaint: &str) -> Option<TestUnit> {
        let test = complaint.strip_prefix('`')?;
        let holds = |class: &String| {
            test.strip_prefix(class.as_str()).is_some_and(|rest| rest.starts_with(['.', '$', '`']))
        };
        self.workbench.units().into_iter().find(|unit| unit.classes.iter().any(holds))
    }

    /// `false` also if `tree` doesn't compile.
    pub(super) fn fails(&mut self, unit: &TestUnit, tree: &Snapshot) -> Result<bool, CheckError> {
        Ok(self.compile(tree)?.is_ok()
            && !self.workbench.run(unit, TEST_LIMIT, true).map_err(broken)?.failures.is_empty())
    }

    fn ask(&mut self, extent: Extent, tree: &Snapshot) -> Result<Compiled, CheckError> {
        let patch = compiled_part(tree, &self.base_output);
        let compiled = self.workbench.compile_to(extent, &patch).map_err(broken)?;
        Ok(compiled.map_err(|errors| {
            let changed = tree.changes_since(&self.base);
            errors.iter().map(|text| CompileError::read(text, &self.base, tree, &changed)).collect()
        }))
    }
}

impl CompileError {
    /// Other rules may have moved the code a little, or renamed what the message names.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let slack = if self.message == other.message { 3 } else { 0 };
        self.path == other.path && self.line.abs_diff(other.line) <= slack
    }

    fn read(text: &str, base: &Snapshot, tree: &Snapshot, changed: &Patch) -> Self {
        let placed = text.split_once(".java:").and_then(|(stem, rest)| {
            let (line, message) = rest.split_once(": ")?;
            Some((format!("{stem}.java"), line.parse::<usize>().ok()?, message))
        });
        let (path, line, message) = placed.unwrap_or((String::new(), 0, text));
        let lines = tree.get(&path).into_iter().flat_map(|it| it.split(|byte| *byte == b'\n'));
        let code = String::from_utf8_lossy({ lines }.nth(line.saturating_sub(1)).unwrap_or(&[]));
        let is_named = |file: &&String| {
            let name = file.rsplit('/').next().and_then(|it| it.strip_suffix(".java"));
            words(message).chain(words(&code)).any(|word| Some(word) == name)
        };
        let causes = match changed.contains_key(&path) {
            true => vec![path.clone()],
            false => changed.keys().filter(is_named).cloned().collect(),
        };
        let (line, code) = (tree.lines_in(base).at(&path, line), shorten(code.trim(), 200));
        Self { path, line, message: message.to_owned(), code, causes }
    }
}

/// What `output` holds of one file, and of generated code, which any file may have caused.
pub(super) fn part_of(output: &Output, path: &str) -> Output {
    let classes = output.classes.iter();
    let classes = classes.filter(|(_, it)| it.source.as_deref().is_none_or(|it| it == path));
    let facts = output.sources.get_key_value(path).into_iter();
    Output {
        classes: classes.map(|(id, class)| (id.clone(), Arc::clone(class))).collect(),
        sources: facts.map(|(path, facts)| (path.clone(), Arc::clone(facts))).collect(),
        resources: output.resources.clone(),
    }
}

fn compiled_part(tree: &Snapshot, output: &Output) -> Patch {
    let files = tree.files().filter(|(path, _)| output.sources.contains_key(*path));
    files.map(|(path, bytes)| (path.to_owned(), Arc::clone(bytes))).collect()
}

fn broken(error: JvmError) -> CheckError {
    match error {
        JvmError::Process(cause) => cause.into(),
        other => CheckError::Broken(other.to_string()),
    }
}
