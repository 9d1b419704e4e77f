//! Tells a compiling JVM how the build ran javac, with our folders in place of the build's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::jvm::child::Launch;
use crate::jvm::layout::{Layout, Slot};
use crate::jvm::program;
use crate::toolchain::project_code::{Access, Trust};

/// Lombok, Error Prone and the search for constants all reach into these.
const OPENED: [&str; 11] =
    ["api", "code", "comp", "file", "jvm", "main", "model", "parser", "processing", "tree", "util"];

/// One JVM serves all compilations that agree on this.
pub(super) type JvmKey = (PathBuf, Vec<String>);

pub(super) fn key(slot: &Slot) -> JvmKey {
    (slot.compilation.jdk.clone(), slot.compilation.jvm_arguments.clone())
}

pub(super) fn launch(layout: &Layout, (jdk, extra): &JvmKey, trust: Trust) -> Launch {
    let compiler_jar = program::compiler_jar(&program::whole_jdk(jdk));
    let opens = OPENED.iter().filter(|_| compiler_jar.is_none());
    let opens =
        opens.map(|it| format!("--add-opens=jdk.compiler/com.sun.tools.javac.{it}=ALL-UNNAMED"));
    let extra = extra.iter().cloned();
    let mut readable = vec![layout.model.top.clone()];
    for it in layout.slots.iter().map(|slot| &slot.compilation) {
        let entries = [&it.class_path, &it.module_path, &it.processor_path].into_iter().flatten();
        readable.extend(entries.filter(|entry| !entry.starts_with(&layout.model.top)).cloned());
    }
    readable.sort();
    readable.dedup();
    Launch {
        jdk: jdk.clone(),
        server: "burnish.compile.CompileServer",
        arguments: ["-Xss16m".to_owned()].into_iter().chain(opens).chain(extra).collect(),
        class_path: compiler_jar.into_iter().collect(),
        environment: BTreeMap::new(),
        access: Access {
            trust,
            working_folder: layout.tree(),
            writable: vec![layout.private.clone()],
            readable,
        },
    }
}

/// With `compare`, the JVM checks its classes against the build's.
pub(super) fn open(layout: &Layout, index: usize, compare: bool) -> Value {
    let slot = &layout.slots[index];
    let it = &slot.compilation;
    let mapped = |entries: &[PathBuf]| -> Vec<String> {
        entries.iter().map(|entry| text(&layout.for_compiler(entry))).collect()
    };
    json!({
        "open": true,
        "id": index.to_string(),
        "is_test": it.is_test,
        "sources": it.sources.iter().map(|it| text(&layout.copy_of(it))).collect::<Vec<_>>(),
        "output": text(&slot.classes),
        "generated": text(&slot.generated),
        "built": compare.then(|| text(&it.output)),
        "class_path": mapped(&it.class_path),
        "module_path": mapped(&it.module_path),
        "processor_path": mapped(&it.processor_path),
        "options": options(layout, slot),
    })
}

/// Whether `user` is compiled against the classes of `used`.
pub(super) fn sees(layout: &Layout, user: &Slot, used: &Slot) -> bool {
    let mut entries = user.compilation.class_path.iter().chain(&user.compilation.module_path);
    user.module == used.module || entries.any(|entry| layout.for_compiler(entry) == used.classes)
}

/// Whether the classes of `used` may run while `user` is compiled.
pub(super) fn runs(layout: &Layout, user: &Slot, used: &Slot) -> bool {
    let it = &user.compilation;
    if !it.processor_path.is_empty() {
        return it.processor_path.iter().any(|entry| layout.for_compiler(entry) == used.classes);
    }
    let offers_processor = |entry: &PathBuf| {
        let service = "META-INF/services/javax.annotation.processing.Processor";
        let offers =
            |slot: &Slot| slot.classes != user.classes && slot.classes.join(service).is_file();
        layout.slot_of(entry).is_some_and(offers)
    };
    let named = it.options.iter().any(|option| option == "-processor");
    sees(layout, user, used) && (named || it.class_path.iter().any(offers_processor))
}

fn options(layout: &Layout, slot: &Slot) -> Vec<String> {
    let mut options = Vec::new();
    let mut given = slot.compilation.options.iter();
    while let Some(option) = given.next() {
        let (name, joined) =
            option.split_once('=').map_or((&**option, None), |(a, b)| (a, Some(b)));
        if name != "--patch-module" && name != "--release" {
            options.push(option.clone());
            continue;
        }
        let value = joined.or_else(|| given.next().map(String::as_str)).unwrap_or_default();
        let value = value.split_once('=').map_or_else(
            || value.to_owned(),
            |(module, path)| format!("{module}={}", patch_path(layout, slot, path)),
        );
        options.extend([name.to_owned(), value]);
    }
    options
}

/// A patch that holds the sources also gets their classes, so that one file can be compiled alone.
fn patch_path(layout: &Layout, slot: &Slot, path: &str) -> String {
    let entries: Vec<&Path> = path.split(':').filter(|it| !it.is_empty()).map(Path::new).collect();
    let holds_sources =
        slot.compilation.sources.iter().any(|it| entries.iter().any(|entry| it.starts_with(entry)));
    let own = [&slot.classes, &slot.generated].into_iter().filter(|_| holds_sources).cloned();
    let mapped = entries.iter().map(|entry| layout.for_compiler(entry)).filter(|it| it.exists());
    own.chain(mapped).map(|entry| text(&entry)).collect::<Vec<_>>().join(":")
}

pub(super) fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
