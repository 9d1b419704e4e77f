//! Adds a test framework and Mockito to a build that lacks them.

mod collaborators;
mod equipment;
mod gradle;
mod lack;
mod pom;
mod text;

use std::collections::BTreeSet;
use std::path::Path;

pub(crate) use collaborators::wants_mocks;
use equipment::Equipment;
use lack::Lack;
use text::Saved;

use crate::finding::{Effect, Finding, Fingerprinter, Patch, Proposal, Site, Snapshot, Stage};
use crate::toolchain::build::model::{Declared, Model, Module};
use crate::toolchain::build::plain;
use crate::toolchain::maven::POM;
use crate::toolchain::project_code::Door;

pub(crate) const RULE: &str = "test-dependencies";

const WHY: &str = "The new tests need this to compile and run. It is all in test scope, so nothing \
    that you ship changes. Without it, the tests that need it are withdrawn too.";

/// The smallest edit with which `modules` can run tests, and those of `mocking` can mock too.
/// `None` if they can already. `build_files` holds the poms, Gradle scripts and version catalogues.
/// Fails with the reason why the build can't be edited, and what to add to it.
pub(crate) fn edit(
    model: &Model,
    build_files: &Snapshot,
    modules: &BTreeSet<usize>,
    mocking: &BTreeSet<usize>,
    door: &Door,
) -> Result<Option<Proposal>, String> {
    let (mut patch, mut sites, mut obstacles) = (Patch::new(), Vec::new(), Vec::new());
    for index in modules {
        let Some(module) = model.modules.get(*index) else { continue };
        match equip(&model.top, module, build_files, mocking.contains(index), door) {
            Ok(Some((site, bytes))) => {
                patch.insert(site.path.clone(), bytes.into());
                sites.push(site);
            }
            Ok(None) => {}
            Err(why) => obstacles.push(why),
        }
    }
    if sites.is_empty() {
        return if obstacles.is_empty() { Ok(None) } else { Err(obstacles.join(" ")) };
    }
    sites.sort_by(|a, b| a.path.cmp(&b.path));
    let finding = Finding {
        stage: Stage::Coverage,
        rule: RULE.to_owned(),
        title: "Add what the build needs to run tests".to_owned(),
        why: WHY.to_owned(),
        effect: Effect::KeepsBehaviour,
        sites,
        cautions: obstacles,
        flaw: None,
        rework: None,
    };
    Ok(Some(Proposal { finding, patch }))
}

/// With the new bytes of the module's build file.
fn equip(
    top: &Path,
    module: &Module,
    build_files: &Snapshot,
    mocks: bool,
    door: &Door,
) -> Result<Option<(Site, Vec<u8>)>, String> {
    let equipment =
        Equipment::of(module).map(|it| Equipment { cannot_attach: !door.lets_attach(), ..it });
    if module.compilations.iter().any(|it| plain::is_output(&it.output)) {
        return lack::of_plain_folder(module, equipment.as_ref(), mocks).map(|()| None);
    }
    // Where the build skips tests, no library would make it run them.
    let (Some(equipment), Some(declared)) = (equipment, &module.declared) else { return Ok(None) };
    let path = build_file(top, module, declared, build_files);
    let lack = Lack::of(&equipment, declared, mocks).map_err(|why| format!("`{path}` {why}"))?;
    if lack.is_empty() {
        return Ok(None);
    }
    let saved = Saved::read(build_files.get(&path).map_or(&[], |bytes| bytes));
    let edited = if declared.is_of_gradle() {
        gradle::add(&saved.text, &path, &lack, build_files, equipment.has_fetched_jars(top))
    } else {
        pom::add(&saved.text, &lack)
    };
    // A script that is there but not in the repository was made by the build.
    let is_ours = build_files.get(&path).is_some() || !top.join(&path).exists();
    let edited = edited
        .filter(|_| is_ours)
        .ok_or_else(|| format!("`{path}` could not be edited. Add {} to it.", lack.in_words()))?;
    let kept = saved.text.lines().zip(edited.lines()).take_while(|(old, new)| old == new);
    let site = Site {
        line: kept.count() + 1,
        fingerprint: Fingerprinter::new(&path).next(RULE, "", ""),
        message: format!("Adds {}", lack.in_words()),
        path,
    };
    Ok(Some((site, saved.bytes_of(&edited))))
}

/// A Maven plugin may have put a pom of its own making in the place of the module's.
fn build_file(top: &Path, module: &Module, declared: &Declared, build_files: &Snapshot) -> String {
    let named = declared.file.strip_prefix(top).ok().and_then(Path::to_str);
    let usual = if declared.is_of_gradle() { "build.gradle" } else { POM };
    named
        .filter(|path| build_files.get(path).is_some() || path.ends_with(".kts"))
        .map_or_else(|| Path::new(&module.folder).join(usual).display().to_string(), str::to_owned)
}

#[cfg(test)]
mod builds;
#[cfg(test)]
mod tests;
