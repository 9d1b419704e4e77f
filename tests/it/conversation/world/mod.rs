//! A repository with Burnish behind one of its fronts. Someone acts, the bot works, and a story
//! asserts what they would see. Only GitHub and the model are stand-ins.

mod actions;
mod disk;
mod reading;
mod server;

use std::collections::BTreeSet;
use std::thread;
use std::time::{Duration, Instant};

use actions::Actions;
pub use disk::Settings;
pub use reading::{Finding, Text};
use server::Server;

use crate::support::github::{Event, Gate, MAINTAINER, Moment, Options, StandIn};
use crate::support::project::Project;

const POLL: Duration = Duration::from_millis(50);
/// Only a hang takes so long.
const PATIENCE: Duration = Duration::from_mins(20);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Front {
    Action,
    Server,
}

enum Bot {
    Action(Actions),
    Server(Server),
}

/// Dropping it fails the story if a reply went unread.
pub struct World {
    bot: Bot,
    pub github: StandIn,
    /// The ids of Burnish's comments that the story has looked at.
    read: BTreeSet<u64>,
}

impl World {
    /// The small project, with `files` on top.
    pub fn new(front: Front, files: &[(&str, &str)]) -> Self {
        Self::with(front, &Project::with(files), Settings::new())
    }

    pub fn with(front: Front, project: &Project, settings: Settings) -> Self {
        let github = StandIn::from_folder(project.path(), Options::default());
        let bot = match front {
            Front::Action => Bot::Action(Actions::new(settings)),
            Front::Server => Bot::Server(Server::new(&github, settings)),
        };
        Self { bot, github, read: BTreeSet::new() }
    }

    /// With the stand-in, which its methods take.
    pub fn server(&mut self) -> (&mut Server, &StandIn) {
        let Bot::Server(server) = &mut self.bot else { panic!("this story needs the server") };
        (server, &self.github)
    }

    /// Grows whenever the server's log tells of the health build.
    pub fn builds(&self) -> usize {
        let Bot::Server(server) = &self.bot else { panic!("this story needs the server") };
        server.log().matches("health").count()
    }

    /// For an event that nobody's deed brings about.
    pub fn send(&mut self, event: &Event) {
        match &mut self.bot {
            Bot::Action(actions) => actions.receive(&self.github, event),
            Bot::Server(server) => {
                let status = self.github.deliver(event);
                assert!(status / 100 == 2 || !server.is_up(), "{} got {status}", event.name);
            }
        }
    }

    /// Burnish never hears of what has happened since it last worked.
    pub fn lose_events(&self) {
        self.github.take_events();
    }

    /// Sends on what has happened. It says whether all is quiet.
    pub fn step(&mut self) -> bool {
        let was_idle = match &mut self.bot {
            Bot::Action(actions) => actions.is_idle(&self.github),
            Bot::Server(server) => !server.is_up() || server.is_idle(),
        };
        let events = self.github.take_events();
        events.iter().for_each(|event| self.send(event));
        self.github.redeliver() == 0 && events.is_empty() && was_idle
    }

    /// Lets Burnish work until `is_over`, which is told whether all is quiet.
    #[track_caller]
    pub fn until(&mut self, mut is_over: impl FnMut(&Self, bool) -> bool) {
        let started = Instant::now();
        loop {
            let is_quiet = self.step();
            if is_over(self, is_quiet) {
                return;
            }
            assert!(started.elapsed() < PATIENCE, "Burnish hangs");
            thread::sleep(POLL);
        }
    }

    #[track_caller]
    pub fn settle(&mut self) {
        self.until(|_, is_quiet| is_quiet);
    }

    /// Lets Burnish work up to the request that `picks`, where it stays until the gate is dropped.
    #[track_caller]
    pub fn stop_at(&mut self, picks: impl FnMut(&str, &[u8]) -> bool + Send + 'static) -> Gate {
        let gate = self.github.hold(Moment::Before, picks);
        self.until(|_, is_quiet| is_quiet || gate.is_reached());
        assert!(gate.is_reached(), "Burnish never made that request");
        gate
    }

    /// The maintainer comments, and reads the one reply when all work is done.
    #[track_caller]
    pub fn say(&mut self, number: u64, words: &str) -> Text {
        self.github.comment(number, MAINTAINER, words);
        self.settle();
        self.reply(number)
    }

    /// The same in the thread of a finding, where the reply must be too.
    #[track_caller]
    pub fn answer(&mut self, finding: &Finding, words: &str) -> Text {
        self.github.reply(finding.number, finding.thread, MAINTAINER, words);
        self.settle();
        let reply = self.reply(finding.number);
        let pull = self.github.pull_request(finding.number);
        assert_eq!(pull.thread(finding.thread).last().map(|it| &it.body), Some(&reply.0));
        reply
    }
}

impl Drop for World {
    fn drop(&mut self) {
        let numbers = 1..=(self.github.pull_requests().len() + self.github.issues().len()) as u64;
        let unread: Vec<_> =
            numbers.flat_map(|number| self.replies(number)).map(|it| it.0).collect();
        if thread::panicking() {
            eprintln!("Unread:\n{}", unread.join("\n\n"));
        } else {
            assert!(unread.is_empty(), "replies went unread:\n{}", unread.join("\n\n"));
        }
    }
}
