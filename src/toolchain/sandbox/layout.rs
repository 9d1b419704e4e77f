//! The folders and views that all of a door's launches share, and the plan for each one.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use tempfile::TempDir;

use super::home::Home;
use super::view::{Right, View};
use super::{Caches, Mechanism, Plan, Policy, machine};
use crate::toolchain::data_dir;
use crate::toolchain::project_code::{Access, Trust};

/// The copy has no `.git`, and these plugins would fail the build for it.
const WITHOUT_GIT: [&str; 2] =
    ["-Dmaven.gitcommitid.skip=true", "-Dmaven.buildNumber.revisionOnScmFailure=unknown"];

#[derive(Debug)]
pub(in crate::toolchain) struct Layout {
    session: PathBuf,
    _removed_on_drop: TempDir,
    home: Home,
    // Worked out before any of the project's code runs, since it can change the links in `home`.
    project: View,
    generated: View,
}

impl Layout {
    pub(in crate::toolchain) fn new(policy: &Policy) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("burnish-").tempdir()?;
        let session = folder.path().canonicalize()?;
        let home = Home::furnish(&session, policy)?;
        let mut project = machine::view(&policy.secrets);
        let mut generated = project.clone();
        project.grant(&home.folder, Right::Write);
        for cache in &home.caches {
            project.grant(cache, Right::Write);
            generated.grant(cache, Right::Read);
        }
        for path in home.settings.iter().chain(&machine::trust_stores()) {
            project.grant(path, Right::Read);
        }
        if let Some(socket) = machine::docker_socket().filter(|_| policy.docker) {
            project.grant(&socket, Right::Write);
        }
        Ok(Self { session, _removed_on_drop: folder, home, project, generated })
    }

    pub(in crate::toolchain) fn plan(
        &self,
        mechanism: &Mechanism,
        policy: &Policy,
        access: &Access,
    ) -> io::Result<Plan> {
        let temporary = tempfile::Builder::new().prefix("tmp").tempdir_in(&self.session)?.keep();
        let (base, home) = match access.trust {
            Trust::Project => (&self.project, self.home.folder.clone()),
            Trust::Generated => (&self.generated, temporary.join("home")),
        };
        fs::create_dir_all(&home)?;
        let mut view = base.clone();
        view.grant(&temporary, Right::Write);
        for (paths, right) in [(&access.writable, Right::Write), (&access.readable, Right::Read)] {
            let fitting = paths.iter().filter(|path| may_be_named(base, path, right));
            fitting.for_each(|path| view.grant(path, right));
        }

        let property = |name: &str, path: &Path| format!("\"-D{name}={}\"", path.display());
        let mut java_options = Vec::from(WITHOUT_GIT.map(str::to_owned));
        let as_the_user = *mechanism == Mechanism::None
            && policy.caches == Caches::Users
            && policy.maven_settings.is_none();
        if !as_the_user {
            java_options.push(property("user.home", &home));
            java_options.push(property("maven.repo.local", &self.home.maven_repository));
        }
        if *mechanism == Mechanism::Landlock {
            java_options.push(property("java.io.tmpdir", &temporary));
        }
        Ok(Plan {
            mechanism: mechanism.clone(),
            view,
            network: access.trust == Trust::Project,
            working_folder: access.working_folder.canonicalize()?,
            temporary,
            home: (!as_the_user).then_some(home),
            java_options: java_options.join(" "),
            limits: policy.limits,
        })
    }

    /// Options that name another local repository would lead Maven out of the sandbox.
    pub(in crate::toolchain) fn drop_other_caches(command: &mut Command, policy: &Policy) {
        for name in
            ["MAVEN_OPTS", "MAVEN_ARGS"].into_iter().filter(|_| policy.caches != Caches::Users)
        {
            let Ok(options) = env::var(name) else { continue };
            let kept =
                options.split_whitespace().filter(|it| !it.starts_with("-Dmaven.repo.local="));
            command.env(name, kept.collect::<Vec<_>>().join(" "));
        }
    }
}

/// Callers pass on paths that a build reported, such as a class path, and a build can report
/// anything. So only Burnish's working folders and tools, and JDKs, can be added to a view.
fn may_be_named(base: &View, path: &Path, right: Right) -> bool {
    let Ok(real) = path.canonicalize() else { return false };
    let in_ours = |folder: PathBuf| {
        folder.canonicalize().is_ok_and(|folder| {
            let nothing_between = base.ruling(&real).is_none_or(|rule| folder.starts_with(rule));
            real != folder && real.starts_with(&folder) && nothing_between
        })
    };
    let is_jdk = || real.join("bin/java").is_file() && real.join("lib").is_dir();
    // Unit tests keep their tools in the target folder.
    cfg!(test) && real.ancestors().any(|folder| folder.join("CACHEDIR.TAG").exists())
        || [env::temp_dir(), data_dir(), data_dir().join("tools")].into_iter().any(in_ours)
        || right == Right::Read && (base.shows(&real) || is_jdk())
}
