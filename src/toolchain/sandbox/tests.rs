//! Generated code, which no command lets a test supply.

use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use super::{Caches, Choice, Layout, Mechanism, Policy, landlock};
use crate::toolchain::process;
use crate::toolchain::project_code::{Access, Door, Trust};

/// A cache with one jar, and a passed file.
fn policy(top: &Path) -> Policy {
    fs::create_dir_all(top.join("cache/.m2/repository")).unwrap();
    fs::write(top.join("cache/.m2/repository/jar"), "jar\n").unwrap();
    fs::write(top.join("passed"), "file\n").unwrap();
    Policy {
        variables: vec!["CARGO_PKG_NAME".to_owned()],
        paths: vec![top.join("passed")],
        caches: Caches::In(top.join("cache")),
        ..Policy::default()
    }
}

fn access(trust: Trust) -> Access {
    Access { trust, working_folder: "/".into(), writable: vec![], readable: vec![] }
}

#[test]
fn generated_code_has_a_loopback_of_its_own_and_nothing_that_was_passed() {
    let Ok(bubblewrap) = Mechanism::find(Choice::Bubblewrap) else {
        return eprintln!("SKIPPED: bubblewrap does not work here");
    };
    let (top, server) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let door = Door::with(bubblewrap, policy(top.path()));
    let script = r#"cat "$0/cache/.m2/repository/jar" "$0/passed"; printenv CARGO_PKG_NAME
        touch "$0/cache/.m2/repository/new" && echo wrote
        (exec 3<>/dev/tcp/127.0.0.1/$1) 2>&1 | grep -o -m 1 refused || echo connected"#;
    let said = |trust| {
        let mut command = door.command("bash", &access(trust)).unwrap();
        command.args(["-c", script]).arg(top.path()).env("LC_ALL", "C");
        command.arg(server.local_addr().unwrap().port().to_string());
        process::run(&mut command, Duration::from_mins(1)).unwrap().stdout
    };

    // Refused and not unreachable, so its own loopback is up.
    assert_eq!(said(Trust::Generated), "jar\nrefused\n");
    assert_eq!(said(Trust::Project), "jar\nfile\nburnish\nwrote\nconnected\n");
}

#[test]
fn under_landlock_generated_code_has_no_tcp_and_nothing_that_was_passed() {
    let (top, server) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (policy, repository) = (policy(top.path()), top.path().join("cache/.m2/repository"));
    let layout = Layout::new(&policy).unwrap();
    // Landlock binds only the thread that asks for it.
    let able = |trust| {
        let plan = layout.plan(&Mechanism::Landlock, &policy, &access(trust)).unwrap();
        let confined = || {
            landlock::restrict(&plan).ok()?;
            Some([
                fs::read(repository.join("jar")).is_ok(),
                fs::read(top.path().join("passed")).is_ok(),
                fs::write(repository.join("new"), "").is_ok(),
                TcpStream::connect(server.local_addr().unwrap()).is_ok(),
            ])
        };
        thread::scope(|scope| scope.spawn(confined).join().unwrap())
    };

    let Some(generated) = able(Trust::Generated) else {
        return eprintln!("SKIPPED: this kernel's Landlock is missing or too old");
    };
    assert_eq!(generated, [true, false, false, false]);
    assert_eq!(able(Trust::Project), Some([true; 4]));
}

#[test]
fn a_path_that_a_build_reports_cannot_reveal_a_secret() {
    let top = tempfile::tempdir().unwrap();
    let at = |path: &str| top.path().canonicalize().unwrap().join(path);
    ["checkout/lib", "work"].iter().for_each(|it| fs::create_dir_all(at(it)).unwrap());
    std::os::unix::fs::symlink(at("checkout/lib"), at("work/link")).unwrap();
    let policy = Policy { secrets: vec![at("checkout")], ..policy(top.path()) };
    let named =
        vec![at("work"), at("work/link"), at("checkout/lib"), std::env::temp_dir(), "/var".into()];
    let access = Access { readable: named, ..access(Trust::Project) };

    let plan = Layout::new(&policy).unwrap().plan(&Mechanism::Landlock, &policy, &access).unwrap();

    assert!(plan.view.shows(&at("work")));
    assert!(
        [at("checkout/lib"), at("other"), "/var/log".into()].iter().all(|it| !plan.view.shows(it))
    );
}
