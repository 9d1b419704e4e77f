//! The server is killed again and again, while a fifth of its calls to GitHub fail.

use std::collections::BTreeSet;

use super::shop::{
    CONTAINS, IS_EMPTY, LABEL, LABEL_SOURCE, LABEL_TEST, REFACTOR, STAGES, STOCK, label_test,
    pushes_a_branch,
};
use super::world::{Front, World};
use crate::support::github::{Event, Gate, MAINTAINER, Moment};
use crate::support::project::untidy;

const SEED: u64 = 9;
const KILLS: usize = 50;

/// The dice choose the point within it.
#[derive(Debug, Clone, Copy)]
enum Aim {
    AnyRequest,
    AnyWrite,
    Build,
    Push,
    Operation(&'static str),
}

struct Ordeal {
    world: World,
    dice: fastrand::Rng,
    kills: usize,
    /// Each with the number of its issue or pull request.
    commands: Vec<(u64, u64)>,
}

fn is_a_write(operation: &str, body: &[u8]) -> bool {
    match operation {
        "git/fetch" | "apps/create-installation-access-token" => false,
        "graphql" => String::from_utf8_lossy(body).contains("mutation"),
        _ => !body.is_empty(),
    }
}

impl Ordeal {
    fn note(&mut self, number: u64, command: &Event) {
        self.commands
            .push((number, command.payload["comment"]["id"].as_u64().expect("it is a comment")));
    }

    fn command(&mut self, number: u64, words: &str) {
        let event = self.world.github.comment(number, MAINTAINER, words);
        self.note(number, &event);
    }

    /// Kills the server at each of `aims` that it gets to, and then lets it finish.
    fn endure(&mut self, aims: &[Aim]) {
        for aim in aims.iter().take(KILLS - self.kills) {
            let gate = self.gate(*aim);
            let builds = self.world.builds();
            let is_there = |world: &World| {
                gate.as_ref().map_or_else(|| world.builds() > builds, Gate::is_reached)
            };
            self.world.until(|world, is_quiet| is_there(world) || is_done(world, is_quiet));
            if is_there(&self.world) {
                let (server, github) = self.world.server();
                server.kill(github);
                drop(gate);
                // What happens now reaches nobody, and must be asked for again.
                self.world.step();
                let (server, github) = self.world.server();
                server.start(github);
                self.kills += 1;
                eprintln!(
                    "Kill {} at {aim:?}, after {} requests",
                    self.kills,
                    self.world.github.requests().len()
                );
            }
        }
        self.world.until(is_done);
    }

    fn gate(&mut self, aim: Aim) -> Option<Gate> {
        let moment = if self.dice.u8(..4) == 0 { Moment::Before } else { Moment::After };
        let mut left = match aim {
            Aim::AnyRequest => self.dice.usize(1..25),
            Aim::AnyWrite => self.dice.usize(1..3),
            Aim::Push | Aim::Operation(_) => 1,
            Aim::Build => return None,
        };
        Some(self.world.github.hold(moment, move |operation, body| {
            left -= usize::from(match aim {
                Aim::AnyWrite => is_a_write(operation, body),
                Aim::Push => pushes_a_branch(operation, body),
                Aim::Operation(name) => operation == name,
                Aim::AnyRequest | Aim::Build => true,
            });
            left == 0
        }))
    }
}

fn is_done(world: &World, is_quiet: bool) -> bool {
    is_quiet && world.github.undelivered() == 0
}

#[track_caller]
fn assert_distinct(all: impl IntoIterator<Item = String>, expected: usize) {
    let all: Vec<_> = all.into_iter().collect();
    assert_eq!((all.len(), BTreeSet::from_iter(&all).len()), (expected, expected), "{all:#?}");
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn after_fifty_kills_and_many_failed_calls_everything_has_happened_once() {
    use Aim::{AnyRequest, AnyWrite, Build, Operation, Push};
    let world = World::new(Front::Server, &[("burnish.toml", STAGES)]);
    world.github.fail_at_random(0.2, SEED);
    let mut run =
        Ordeal { world, dice: fastrand::Rng::with_seed(SEED), kills: 0, commands: Vec::new() };

    run.world.github.push("main", &[(LABEL, LABEL_SOURCE), (LABEL_TEST, &label_test())]);
    run.endure(&[
        AnyRequest,
        AnyRequest,
        AnyRequest,
        AnyWrite,
        AnyRequest,
        Build,
        Build,
        Push,
        Operation("pulls/create"),
        Operation("pulls/create-review"),
        AnyRequest,
        AnyRequest,
    ]);
    let number = run.world.pull_from(REFACTOR);
    let [is_empty, contains] = [IS_EMPTY, CONTAINS].map(|it| run.world.finding(number, it));

    let event = run.world.github.reply(number, is_empty.thread, MAINTAINER, "/apply");
    run.note(number, &event);
    run.endure(&[
        AnyRequest, AnyRequest, AnyWrite, AnyRequest, AnyWrite, AnyWrite, AnyWrite, AnyRequest,
    ]);

    run.command(number, &format!("/discard {}", contains.id));
    run.endure(&[
        AnyRequest, AnyWrite, AnyRequest, AnyWrite, AnyWrite, AnyWrite, AnyRequest, Build, Push,
        AnyWrite, AnyRequest,
    ]);

    run.world.github.push("topic", &[(STOCK, &untidy("Stock", "Map"))]);
    let topic = run.world.github.open_pull_request("topic");
    run.command(topic, "/refactor");
    run.endure(&[
        AnyRequest,
        AnyWrite,
        AnyRequest,
        AnyWrite,
        AnyRequest,
        AnyRequest,
        Build,
        Operation("pulls/create"),
        AnyRequest,
    ]);

    let issue = run.world.github.open_issue("Questions");
    while run.kills < KILLS {
        run.command(issue, "/help");
        run.command(issue, &format!("/explain {}", is_empty.id));
        run.endure(&[
            AnyRequest, AnyRequest, AnyWrite, AnyRequest, AnyWrite, AnyRequest, AnyRequest,
            AnyWrite,
        ]);
    }

    let Ordeal { mut world, commands, .. } = run;
    let jobs = world.server().0.jobs();
    assert!(jobs.done > 0 && jobs.waiting + jobs.running + jobs.failed == 0, "{jobs:?}");
    for at in [number, topic, issue] {
        let replies = world.replies(at);
        let markers: Vec<_> = replies
            .iter()
            .filter_map(|it| it.lacks("waiting").lacks("could not").0.lines().next())
            .collect();
        let asked = commands
            .iter()
            .filter(|it| it.0 == at)
            .map(|it| format!("<!-- burnish:1 reply {} -->", it.1));
        assert_eq!(markers, asked.collect::<Vec<_>>());
    }
    let stacked = format!("burnish/pr-{topic}/refactor");
    assert_distinct(world.github.pull_requests().into_iter().map(|it| it.head), 3);
    for (base, branch, findings, commits) in
        [("main", REFACTOR, 5, 6), ("topic", stacked.as_str(), 1, 1)]
    {
        assert_distinct(
            world.findings(world.pull_from(branch)).into_iter().map(|it| it.id),
            findings,
        );
        let message = |commit: String| world.github.git(&["show", "-s", "--format=%B", &commit]);
        assert_distinct(world.commits(base, branch).into_iter().map(message), commits);
    }
    assert!(world.github.issues().len() <= 2, "{:#?}", world.github.issues());
    world.file(REFACTOR, LABEL).has("indexOf").has("isEmpty()");
    world.check(number).has("pending: 2 findings");
    assert!(world.is_resolved(&is_empty) && world.is_resolved(&contains));

    let requests = world.github.requests();
    let failed = requests.iter().filter(|it| it.status >= 500).count();
    eprintln!(
        "{KILLS} kills, {} commands, {jobs:?}, {failed} of {} requests failed",
        commands.len(),
        requests.len()
    );
}
