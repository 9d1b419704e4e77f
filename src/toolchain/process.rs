//! Starts a program so that it can't outlive its time limit, a Ctrl-C, or its parent's interest.

use std::io::{self, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

use super::sandbox::{Limits, Plan};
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
/// One that came through the door is also held to the operator's limits.
pub(crate) fn run(command: &mut Command, limit: Duration) -> Result<Output, ProcessError> {
    interrupt::check()?;
    let (limits, program) = Plan::of(command)
        .map_or((Limits::default(), command.get_program()), |(plan, program)| {
            (plan.limits, program)
        });
    let program = program.to_string_lossy().into_owned();
    let limit = limits.time.map_or(limit, |operators| operators.min(limit));
    let unstartable = |cause| ProcessError::Unstartable { program: program.clone(), cause };
    // A URL may hold a password.
    let shown = |argument: &&std::ffi::OsStr| !argument.to_string_lossy().contains("://");
    tracing::debug!(program, arguments = ?command.get_args().filter(shown).collect::<Vec<_>>(), "starting");

    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    let mut group = Group(command.spawn().map_err(unstartable)?);
    let stdout = Tail::of(group.0.stdout.take());
    let stderr = Tail::of(group.0.stderr.take());

    let started = Instant::now();
    let mut remark = String::new();
    let status = loop {
        if let Some(status) = group.0.try_wait().map_err(unstartable)? {
            break Ok(status);
        }
        if let Err(interrupted) = interrupt::check() {
            break Err(interrupted.into());
        }
        if started.elapsed() > limit {
            break Err(ProcessError::TimedOut { program, limit });
        }
        let printed = stdout.length() + stderr.length();
        if let Some(most) = limits.output_megabytes.filter(|most| printed > most << 20) {
            remark = format!(
                "\n[ERROR] Burnish stopped it for printing more than {most} MB. \
                 `--build-output` raises the limit.\n"
            );
            break Ok(ExitStatus::from_raw(Signal::KILL.as_raw()));
        }
        thread::sleep(POLL);
    };
    drop(group);
    // The sandbox's guard holds the pipes until it has ended every process.
    let (stdout, stderr) = (stdout.finish(), stderr.finish() + &remark);
    Ok(Output { status: status?, stdout, stderr })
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
    length: Arc<AtomicU64>,
    reader: JoinHandle<()>,
}

impl Tail {
    fn of(pipe: Option<impl Read + Send + 'static>) -> Self {
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let length = Arc::<AtomicU64>::default();
        let (shared, total) = (Arc::clone(&bytes), Arc::clone(&length));
        let reader = thread::spawn(move || {
            let Some(mut pipe) = pipe else { return };
            let mut chunk = vec![0; 1 << 16];
            loop {
                let length = match pipe.read(&mut chunk) {
                    Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => return,
                    Ok(length) => length,
                };
                total.fetch_add(length as u64, Ordering::Relaxed);
                let mut kept = shared.lock().unwrap_or_else(PoisonError::into_inner);
                if kept.len() > 2 * KEPT_OUTPUT {
                    kept.drain(..KEPT_OUTPUT);
                }
                kept.extend_from_slice(&chunk[..length]);
            }
        });
        Self { bytes, length, reader }
    }

    fn length(&self) -> u64 {
        self.length.load(Ordering::Relaxed)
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
