//! Keeps the classes in step with the sources, across all compilations.

pub(super) mod doclint;
mod requests;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, mem};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::child::{Jvm, Launcher, Silence};
use super::facts::{Class, ClassId, Digest, Output, SourceFacts};
use super::layout::{self, Layout, Slot};
use super::sources::Sources;
use super::{Extent, JvmError};
use crate::finding::Patch;

const LIMIT: Duration = Duration::from_mins(20);

pub(super) struct Compiler {
    jvms: BTreeMap<requests::JvmKey, Jvm>,
    sources: Sources,
    /// By slot. It outlasts a compiler error, which leaves later slots waiting.
    waiting: Vec<Work>,
    /// Compiled, but kept from the output and the tests until the whole tree is.
    unpublished: Vec<(usize, Delta)>,
    /// The compilation that made each class.
    makers: BTreeMap<ClassId, usize>,
    output: Arc<Output>,
    /// A JVM was lost, or a step was cut short, so the next one starts from nothing.
    lost: bool,
}

/// What a compilation has yet to catch up with.
#[derive(Default, Clone, PartialEq)]
struct Work {
    changed: BTreeSet<PathBuf>,
    touched: BTreeSet<String>,
    everything: bool,
    new_processors: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply<Answer> {
    Compiled(Answer),
    Refused(Vec<String>),
}

/// What one compilation changed. `None` is what went.
#[derive(Deserialize)]
struct Delta {
    /// By internal name. Their sources, like the keys below, are the JVM's own paths.
    classes: BTreeMap<String, Option<Class>>,
    sources: BTreeMap<String, Option<SourceFacts>>,
    resources: BTreeMap<PathBuf, Option<Digest>>,
    /// The classes of which other compilations could notice the change.
    touched: BTreeSet<String>,
    everything: bool,
    /// The build's class files that are mere resources.
    #[serde(default)]
    foreign: Vec<PathBuf>,
}

impl Compiler {
    /// With `compare`, its classes must be the build's.
    pub(super) fn open(
        launcher: &Launcher,
        layout: &Layout,
        compare: bool,
    ) -> Result<Self, JvmError> {
        let mut compiler = Self {
            jvms: BTreeMap::new(),
            sources: Sources::copy(layout)?,
            waiting: Vec::new(),
            unpublished: Vec::new(),
            makers: BTreeMap::new(),
            output: Arc::default(),
            lost: true,
        };
        compiler.start_over(launcher, layout, compare)?;
        Ok(compiler)
    }

    pub(super) fn output(&self) -> Arc<Output> {
        Arc::clone(&self.output)
    }

    pub(super) fn compile(
        &mut self,
        launcher: &Launcher,
        layout: &Layout,
        patch: &Patch,
        extent: Extent,
    ) -> Result<Result<Arc<Output>, Vec<String>>, JvmError> {
        if self.lost {
            self.start_over(launcher, layout, false)?;
        }
        let changed = self.sources.switch(layout, patch);
        self.lost = !matches!(changed, Err(JvmError::Unfaithful(_)));
        for file in changed? {
            for (index, work) in self.waiting.iter_mut().enumerate() {
                if self.sources.belongs(layout, index, &file) {
                    work.changed.insert(file.clone());
                }
            }
        }
        self.waiting.iter_mut().for_each(|work| work.everything |= extent == Extent::Everything);
        let error = self.catch_up(launcher, layout, extent)?;
        if error.is_none() && !self.unpublished.is_empty() {
            self.publish(layout)?;
        }
        self.lost = false;
        Ok(error.map_or_else(|| Ok(self.output()), Err))
    }

    fn start_over(
        &mut self,
        launcher: &Launcher,
        layout: &Layout,
        compare: bool,
    ) -> Result<(), JvmError> {
        self.jvms.clear();
        self.unpublished.clear();
        self.waiting = vec![Work::default(); layout.slots.len()];
        self.sources.switch(layout, &Patch::new())?;
        for (index, slot) in layout.slots.iter().enumerate() {
            layout::remove(&slot.classes)?;
            layout::copy_tree(&slot.resources, &slot.classes, |_| true)?;
            fs::create_dir_all(&slot.generated)?;
            let reply =
                self.ask(launcher, layout, slot, &requests::open(layout, index, compare))?;
            let delta: Delta = reply.map_err(first).map_err(JvmError::Unfaithful)?;
            for file in &delta.foreign {
                layout::mirror(&slot.compilation.output.canonicalize()?, &slot.resources, file)?;
            }
            self.unpublished.push((index, delta));
        }
        for slot in &layout.slots {
            layout::remove(&slot.tested)?;
            layout::copy_tree(&slot.resources, &slot.tested, |_| true)?;
        }
        self.output = Arc::default();
        self.publish(layout)?;
        self.lost = false;
        Ok(())
    }

    /// Gives the errors of the first compilation that has any.
    fn catch_up(
        &mut self,
        launcher: &Launcher,
        layout: &Layout,
        extent: Extent,
    ) -> Result<Option<Vec<String>>, JvmError> {
        for (index, slot) in layout.slots.iter().enumerate() {
            let work = mem::take(&mut self.waiting[index]);
            if work == Work::default() {
                continue;
            }
            let request = json!({
                "id": index.to_string(),
                "changed": work.changed.iter().map(|it| requests::text(it)).collect::<Vec<_>>(),
                "touched": work.touched,
                "everything": work.everything || work.new_processors,
                "new_processors": work.new_processors,
                "patched_only": extent == Extent::Patched,
            });
            let delta: Delta = match self.ask(launcher, layout, slot, &request)? {
                Ok(delta) => delta,
                Err(error) => {
                    self.waiting[index] = work;
                    return Ok(Some(error));
                }
            };
            for (later, work) in layout.slots.iter().zip(&mut self.waiting).skip(index + 1) {
                if !delta.touched.is_empty() && requests::sees(layout, later, slot) {
                    work.touched.extend(delta.touched.iter().cloned());
                    work.everything |= delta.everything;
                }
                work.new_processors |=
                    !delta.classes.is_empty() && requests::runs(layout, later, slot);
            }
            self.unpublished.push((index, delta));
        }
        Ok(None)
    }

    fn ask<Answer: DeserializeOwned>(
        &mut self,
        launcher: &Launcher,
        layout: &Layout,
        slot: &Slot,
        request: &Value,
    ) -> Result<Result<Answer, Vec<String>>, JvmError> {
        let jvm = match self.jvms.entry(requests::key(slot)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let launch = requests::launch(layout, entry.key(), launcher.trust);
                entry.insert(launcher.start(launch)?)
            }
        };
        jvm.send(request);
        let failure = match jvm.receive(Instant::now(), LIMIT)? {
            Ok(Reply::Compiled(answer)) => return Ok(Ok(answer)),
            Ok(Reply::Refused(reasons)) => {
                let plain = |text: String, folder: &Path| {
                    text.replace(&format!("{}/", folder.display()), "")
                };
                let reasons = reasons.into_iter();
                let reasons = reasons.map(|it| plain(plain(it, &layout.tree()), &slot.generated));
                return Ok(Err(reasons.map(|it| launcher.line(&it, 300)).collect()));
            }
            Err(Silence::TimedOut) => "the compiler didn't finish".to_owned(),
            Err(Silence::Ended(how)) => format!("the compiler stopped ({how})"),
        };
        self.jvms.clear();
        Err(JvmError::Failed(launcher.line(&failure, 400)))
    }

    fn publish(&mut self, layout: &Layout) -> Result<(), JvmError> {
        let output = Arc::make_mut(&mut self.output);
        for (index, delta) in mem::take(&mut self.unpublished) {
            let slot = &layout.slots[index];
            for (name, mut class) in delta.classes {
                layout::mirror(&slot.classes, &slot.tested, Path::new(&format!("{name}.class")))?;
                if let Some(class) = &mut class {
                    class.source =
                        class.source.take().and_then(|it| self.sources.name(layout, &it));
                }
                let id = ClassId { module: slot.module, name: name.replace('/', ".") };
                // One would hide the other's changes. Each compilation may describe a package.
                if *self.makers.entry(id.clone()).or_insert(index) != index
                    && !name.ends_with("-info")
                {
                    return Err(JvmError::Unfaithful(format!(
                        "one module has two classes named `{}`",
                        id.name
                    )));
                }
                set(&mut output.classes, id, class.map(Arc::new));
            }
            for (copy, facts) in delta.sources {
                if let Some(path) = self.sources.name(layout, &copy) {
                    set(&mut output.sources, path, facts.map(Arc::new));
                }
            }
            for (file, digest) in delta.resources {
                let among_classes = file.strip_prefix(&slot.classes);
                if let Ok(inside) = among_classes {
                    layout::mirror(&slot.classes, &slot.tested, inside)?;
                }
                let inside = among_classes.or_else(|_| file.strip_prefix(&slot.generated));
                // Production code and tests may each have a file of one name.
                let side = if slot.compilation.is_test { "test:" } else { "" };
                let name = format!("{side}{}", inside.unwrap_or(&file).display());
                set(&mut output.resources, (slot.module, name), digest);
            }
        }
        Ok(())
    }
}

pub(super) fn first(errors: Vec<String>) -> String {
    errors.into_iter().next().unwrap_or_default()
}

fn set<Key: Ord, Value>(map: &mut BTreeMap<Key, Value>, key: Key, value: Option<Value>) {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    };
}
