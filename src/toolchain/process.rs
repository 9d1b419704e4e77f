//! Starts a program so that it can't outlive its time limit, a Ctrl-C, or its parent's interest.

use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

use crate::telemetry::interrupt::{self, Interrupted};
use crate::telemetry::text::duration;

/// Of longer output only the end is kept, which is where a build says what went wrong.
const KEPT_OUTPUT: usize = 8 << 20;
const POLL: Duration = Duration::from_millis(5);
/// A daemon that left the process group may hold the pipes open for ever.
const PIPE_GRACE: Duration = Duration::from_secs(2);

pub(crate) struct Output {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProcessError {
    #[error("`{program}` could not be run: {cause}.\nRun `burnish doctor` to see what is missing.")]
    Unstartable { program: String, cause: io::Error },
    #[error("`{program}` was stopped because it had not finished after {}.", duration(*limit))]
    TimedOut { program: String, limit: Duration },
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

/// Runs `command` to its end, with no input. Its whole process group ends with it.
pub(crate) fn run(command: &mut Command, limit: Duration) -> Result<Output, ProcessError> {
    interrupt::check()?;
    let program = command.get_program().to_string_lossy().into_owned();
    let unstartable = |cause| ProcessError::Unstartable { program: program.clone(), cause };
    // A URL may hold a password.
    let shown = |argument: &&std::ffi::OsStr| !argument.to_string_lossy().contains("://");
    tracing::debug!(program, arguments = ?command.get_args().filter(shown).collect::<Vec<_>>(), "starting");

    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    let mut group = Group(command.spawn().map_err(unstartable)?);
    let stdout = Tail::of(group.0.stdout.take());
    let stderr = Tail::of(group.0.stderr.take());

    let started = Instant::now();
    let status = loop {
        if let Some(status) = group.0.try_wait().map_err(unstartable)? {
            break status;
        }
        interrupt::check()?;
        if started.elapsed() > limit {
            return Err(ProcessError::TimedOut { program, limit });
        }
        thread::sleep(POLL);
    };
    drop(group);
    Ok(Output { status, stdout: stdout.finish(), stderr: stderr.finish() })
}

struct Group(Child);

impl Drop for Group {
    fn drop(&mut self) {
        let _already_gone = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _reaped = self.0.wait();
    }
}

/// The end of what a pipe carries, read in the background.
struct Tail {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Tail {
    fn of(pipe: Option<impl Read + Send + 'static>) -> Self {
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let shared = Arc::clone(&bytes);
        let reader = thread::spawn(move || {
            let Some(mut pipe) = pipe else { return };
            let mut chunk = vec![0; 1 << 16];
            loop {
                let length = match pipe.read(&mut chunk) {
                    Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => return,
                    Ok(length) => length,
                };
                let mut kept = shared.lock().unwrap_or_else(PoisonError::into_inner);
                if kept.len() > 2 * KEPT_OUTPUT {
                    kept.drain(..KEPT_OUTPUT);
                }
                kept.extend_from_slice(&chunk[..length]);
            }
        });
        Self { bytes, reader }
    }

    fn finish(self) -> String {
        let started = Instant::now();
        while !self.reader.is_finished() && started.elapsed() < PIPE_GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        String::from_utf8_lossy(&self.bytes.lock().unwrap_or_else(PoisonError::into_inner)).into()
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;
    use std::time::Duration;

    use super::{KEPT_OUTPUT, ProcessError, run};

    fn shell(script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        command
    }

    #[test]
    fn a_hang_is_an_error_and_not_a_result() {
        let result = run(&mut shell("sleep 600"), Duration::from_millis(50));
        assert!(matches!(result, Err(ProcessError::TimedOut { .. })));
    }

    #[test]
    fn children_end_with_their_parent() {
        let output = run(&mut shell("sleep 600 & echo $!"), Duration::from_mins(1)).unwrap();
        let state = std::fs::read_to_string(format!("/proc/{}/cmdline", output.stdout.trim()));
        assert!(state.unwrap_or_default().is_empty());
    }

    #[test]
    fn endless_output_keeps_only_its_end() {
        let script = "head -c 40000000 /dev/zero; echo end";
        let output = run(&mut shell(script), Duration::from_mins(1)).unwrap();
        assert!(output.stdout.len() < 3 * KEPT_OUTPUT);
        assert!(output.stdout.ends_with("end\n"));
    }
}
