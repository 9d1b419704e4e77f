//! JUnit's engine, for a project that names only its API.

use std::path::{Path, PathBuf};

use crate::jvm::JvmError;
use crate::toolchain::build::model::Model;
use crate::toolchain::jars::InstallError;
use crate::toolchain::pit;
use crate::toolchain::project_code::Door;

/// A build that has never run a test has never fetched it, so then Burnish does.
pub(in crate::jvm) fn with_engines(
    data_dir: &Path,
    door: &Door,
    model: &Model,
) -> Result<Model, JvmError> {
    let mut model = model.clone();
    for run in model.modules.iter_mut().flat_map(|module| &mut module.test_runs) {
        run.class_path.extend(implied_engine(&run.class_path));
        for release in
            pit::engines_for(&run.class_path).into_iter().filter(|_| run.passed.is_empty())
        {
            // Not with the project's wrapper, which generated code may have changed by now.
            let fetched = if release.is_in(data_dir) {
                Ok(())
            } else {
                release.install(data_dir, door, None)
            };
            match fetched {
                Ok(()) => {
                    run.class_path.extend(release.jars.iter().map(|it| release.path(data_dir, it)))
                }
                Err(InstallError::Process(cause)) => return Err(cause.into()),
                // Only this module's new tests fail for it, and say that no framework finds them.
                Err(cause) => tracing::debug!(%cause, "not fetched"),
            }
        }
    }
    Ok(model)
}

/// Surefire fetches the engine for a project that names only JUnit's API, and it lies beside that.
fn implied_engine(class_path: &[PathBuf]) -> Vec<PathBuf> {
    let is = |jar: &Path, artifact| jar.ancestors().nth(2).is_some_and(|it| it.ends_with(artifact));
    let beside = |(known, wanted): (&'static str, &'static str)| {
        if class_path.iter().any(|jar| is(jar, wanted)) {
            return None;
        }
        let jar = class_path.iter().find(|jar| is(jar, known))?;
        let version = jar.parent()?.file_name()?.to_str()?;
        let found =
            jar.ancestors().nth(3)?.join(format!("{wanted}/{version}/{wanted}-{version}.jar"));
        found.is_file().then_some(found)
    };
    let pairs = [
        ("junit-jupiter-api", "junit-jupiter-engine"),
        ("junit-platform-commons", "junit-platform-engine"),
    ];
    pairs.into_iter().filter_map(beside).collect()
}
