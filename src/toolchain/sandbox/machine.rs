//! Where this machine keeps its programs, which a build may read, and its secrets.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::view::{Right, View};
use crate::toolchain::data_dir;

const SYSTEM: &[&str] = &[
    "/usr",
    "/etc",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/libx32",
    "/sys",
    "/nix/store",
    "/gnu/store",
    "/snap",
    "/var/lib/ca-certificates",
    "/var/cache/fontconfig",
    // Often links that lead out of /etc.
    "/etc/resolv.conf",
    "/etc/hosts",
    "/etc/localtime",
];
/// What root could otherwise read there.
const SYSTEM_SECRETS: &[&str] = &[
    "/etc/shadow",
    "/etc/shadow-",
    "/etc/gshadow",
    "/etc/gshadow-",
    "/etc/environment",
    "/etc/krb5.keytab",
    "/etc/ssh",
    "/etc/ssl/private",
    "/etc/pki/tls/private",
    "/etc/systemd",
    "/etc/kubernetes",
];
const RUNNERS_FILES: &[&str] = &[
    "RUNNER_TEMP",
    "RUNNER_WORKSPACE",
    "GITHUB_WORKSPACE",
    "GITHUB_EVENT_PATH",
    "GITHUB_ENV",
    "GITHUB_OUTPUT",
    "GITHUB_PATH",
    "GITHUB_STATE",
    "GITHUB_STEP_SUMMARY",
];
const INSTALLATIONS: &[&str] = &["M2_HOME", "MAVEN_HOME", "GRADLE_HOME", "RUNNER_TOOL_CACHE"];
/// Under the home folder.
const VERSION_MANAGERS: &[&str] =
    &[".sdkman/candidates", ".jdks", ".jabba/jdk", ".asdf/installs", ".local/share/mise/installs"];

/// The system and the installed programs, without `secrets` and the folders that hold others.
pub(super) fn view(secrets: &[PathBuf]) -> View {
    let mut view = View::default();
    let data = data_dir();
    let own = ["mirrors", "caches", "server", "memory"].map(|folder| data.join(folder));
    let private = [env::temp_dir()].into_iter().chain(own).chain([data]);
    let private = (private.chain(dirs::home_dir()).chain(secrets.iter().cloned()))
        .chain(SYSTEM_SECRETS.iter().map(PathBuf::from))
        .chain(RUNNERS_FILES.iter().filter_map(|name| path_in(name)));
    // A service account's home may be `/` or `/usr/sbin`.
    let is_system = |path: &Path| {
        let in_usr = path.strip_prefix("/usr").map(|rest| Path::new("/").join(rest));
        SYSTEM.iter().map(Path::new).any(|it| it.starts_with(path) || in_usr.as_deref() == Ok(it))
    };
    private.filter(|path| !is_system(path)).for_each(|path| view.hide(&path));

    let jdks = env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("JAVA_HOME"));
    let managed = dirs::home_dir().into_iter();
    let managed = managed.flat_map(|home| VERSION_MANAGERS.iter().map(move |it| home.join(it)));
    let installed = (SYSTEM.iter().map(PathBuf::from))
        .chain(INSTALLATIONS.iter().filter_map(|name| path_in(name)))
        .chain(jdks.map(|(_, home)| home.into()))
        .chain(managed);
    installed.for_each(|path| view.grant(&path, Right::Read));
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).filter(|it| it.is_absolute()).for_each(|it| programs(&mut view, &it));
    view
}

pub(super) fn path_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute())
}

/// A folder on `PATH`, and the installations that it belongs or links to.
fn programs(view: &mut View, folder: &Path) {
    view.grant(installation(folder).unwrap_or(folder), Right::Read);
    view.grant(folder, Right::Read);
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for link in entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_symlink())) {
        let Ok(program) = link.path().canonicalize() else { continue };
        if let Some(home) = program.parent().filter(|it| !view.shows(it)).and_then(installation) {
            view.grant(home, Right::Read);
        }
        if program.is_file() {
            view.grant(&link.path(), Right::Read);
        }
    }
}

/// The folder above `bin`, if it is a program's own. `~/.cargo` and `~/.local` hold credentials.
fn installation(bin: &Path) -> Option<&Path> {
    let above = bin.parent().filter(|_| bin.ends_with("bin") || bin.ends_with("shims"))?;
    let has_libraries = ["lib", "libexec"].iter().any(|name| above.join(name).is_dir());
    (has_libraries && !above.ends_with(".local")).then_some(above)
}

/// The files that the variables for builds name as trust stores.
pub(super) fn trust_stores() -> Vec<PathBuf> {
    let named = ["SSL_CERT_FILE", "SSL_CERT_DIR", "CURL_CA_BUNDLE"].into_iter().filter_map(path_in);
    named.chain(java_property("javax.net.ssl.trustStore")).collect()
}

/// A path that the user's options for Maven, Gradle or every JVM set.
pub(super) fn java_property(name: &str) -> Option<PathBuf> {
    let variables =
        ["MAVEN_ARGS", "MAVEN_OPTS", "GRADLE_OPTS", "JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS"];
    let start = format!("-D{name}=");
    variables.into_iter().flat_map(env::var).find_map(|options| {
        let value = options.split_whitespace().rev().find_map(|it| it.strip_prefix(&start))?;
        Some(PathBuf::from(value.trim_matches(['"', '\'']))).filter(|path| path.is_absolute())
    })
}

pub(super) fn docker_socket() -> Option<PathBuf> {
    match env::var("DOCKER_HOST") {
        Ok(host) if !host.is_empty() => host.strip_prefix("unix://").map(PathBuf::from),
        _ => Some("/var/run/docker.sock".into()),
    }
}
