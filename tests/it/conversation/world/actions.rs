//! Runs the shipped workflow: each job on an empty disk, with only the permissions that it names.

use std::collections::VecDeque;
use std::process::{ExitStatus, Stdio};

use super::disk::{Disk, Process, Settings};
use crate::action::workflow::{Run, part, permissions};
use crate::support::github::{Event, Job, StandIn};

/// There is one runner for replies and one for work.
pub struct Actions {
    settings: Settings,
    waiting: VecDeque<Run>,
    working: Option<Step>,
}

struct Step {
    process: Process,
    job: Job,
    disk: Disk,
}

impl Actions {
    pub fn new(settings: Settings) -> Self {
        Self { settings, waiting: VecDeque::new(), working: None }
    }

    pub fn receive(&mut self, github: &StandIn, event: &Event) {
        let Some(mut run) = Run::of(event) else { return };
        if run.starts("reply") {
            let mut step = self.start(github, &run, "reply");
            let status = step.process.0.wait().expect("the step ends");
            step.check(status);
            assert!(!step.disk.log().contains("health"), "a reply ran a build");
            run.has_replied(&step.job.outputs());
        }
        if run.starts("work") {
            self.waiting.retain(|older| older.group("work") != run.group("work"));
            self.waiting.push_back(run);
        }
    }

    /// Starts the next job, if the last has ended.
    pub fn is_idle(&mut self, github: &StandIn) -> bool {
        if let Some(step) = &mut self.working {
            let Some(status) = step.process.0.try_wait().expect("the step is ours") else {
                return false;
            };
            step.check(status);
        }
        self.working = self.waiting.pop_front().map(|run| self.start(github, &run, "work"));
        self.working.is_none()
    }

    fn start(&self, github: &StandIn, run: &Run, name: &str) -> Step {
        let disk = Disk::new();
        let mut command = disk.burnish(&self.settings);
        command.arg("action").env("BURNISH_PART", part(name)).stdout(Stdio::null());
        let job = github.job(&run.event, &mut command);
        github.narrow(&job.token, permissions(name));
        Step { process: Process(command.spawn().expect("the step starts")), job, disk }
    }
}

impl Step {
    fn check(&self, status: ExitStatus) {
        assert!(status.success(), "the step ended with {status}");
        assert!(!self.disk.log().contains(&self.job.token), "the token is in the log");
    }
}

impl Drop for Step {
    fn drop(&mut self) {
        eprintln!("{}", self.disk.log());
    }
}
