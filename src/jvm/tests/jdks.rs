//! The same on the oldest and the newest JDK.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::project::{data_dir, succeed};
use super::{compiling, digests, misbehaving, processors, running};

/// An installed one, or else conda-forge's.
pub(crate) fn jdk(release: u8) -> PathBuf {
    let version = if release == 8 { "1.8".to_owned() } else { release.to_string() };
    let fits = |home: &PathBuf| {
        let said = Command::new(home.join("bin/javac")).arg("-version").output();
        said.is_ok_and(|it| {
            String::from_utf8_lossy(&[it.stdout, it.stderr].concat())
                .contains(&format!("javac {version}"))
        })
    };
    let named = env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("JAVA_HOME"));
    let system = fs::read_dir("/usr/lib/jvm").into_iter().flatten().flatten().map(|it| it.path());
    let fetched = data_dir().join(format!("jdk-{release}"));
    let homes = [fetched.join("lib/jvm"), fetched.clone()];
    let mut known = named.map(|(_, home)| home.into()).chain(system).chain(homes.clone());
    known.find(fits).unwrap_or_else(|| {
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--channel", "conda-forge", "--prefix"]).arg(&fetched);
        succeed(create.arg(format!("openjdk={release}")));
        homes.into_iter().find(fits).unwrap()
    })
}

fn works_on(jdk: &Path) {
    compiling::dependents_follow_a_change_on(jdk);
    digests::digests_see_behaviour_and_not_layout_on(jdk);
    processors::processors_give_what_a_full_compilation_would_on(jdk);
    running::jupiter_on(jdk, running::JUNIT_5);
    running::older_frameworks_on(jdk);
    misbehaving::misbehaviour_costs_one_verdict_on(jdk);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn works_on_jdk_8() {
    works_on(&jdk(8));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn works_on_jdk_25() {
    works_on(&jdk(25));
    processors::modules_keep_their_rules_on(&jdk(25));
}
