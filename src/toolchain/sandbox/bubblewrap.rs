//! Gives a process its own mounts, process tree and, without the network, loopback.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use super::Plan;
use super::view::Right;

pub(super) fn command(bwrap: &Path, plan: &Plan, program: &OsStr) -> Command {
    let mut command = Command::new(bwrap);
    command.args(["--unshare-user-try", "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL"]);
    // It follows the thread that starts bubblewrap, and only the guard's is sure to last.
    command.args((!cfg!(test)).then_some("--die-with-parent"));
    command.args((!plan.network).then_some("--unshare-net"));
    command.args(["--proc", "/proc", "--dev", "/dev", "--bind"]).arg(&plan.temporary).arg("/tmp");

    let view = &plan.view;
    let mut covers = Vec::new();
    for (path, right) in &view.rules {
        match right {
            Right::Read => command.arg("--ro-bind-try").args([path, path]),
            Right::Write => command.arg("--bind").args([path, path]),
            Right::Hidden if !path.parent().is_some_and(|above| view.shows(above)) => continue,
            Right::Hidden if path.is_dir() => {
                covers.push(path);
                command.arg("--tmpfs").arg(path)
            }
            Right::Hidden if path.exists() => command.args(["--ro-bind", "/dev/null"]).arg(path),
            Right::Hidden => continue,
        };
    }
    for (link, target) in view.links.iter().filter(|(link, _)| !view.shows(link)) {
        command.arg("--symlink").args([target, link]);
    }
    if !view.shows(&plan.working_folder) {
        command.arg("--dir").arg(&plan.working_folder);
    }
    for cover in covers {
        command.arg("--remount-ro").arg(cover);
    }
    command.args(["--remount-ro", "/", "--chdir"]).arg(&plan.working_folder).arg("--").arg(program);
    command
}
