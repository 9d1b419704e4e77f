//! The shipped workflow, read as GitHub reads it: which jobs an event starts, and what they may do.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::expression::{filled, is_true};
use crate::support::github::{ACTIONS, Access, Event, MAINTAINER, Options, REPOSITORY, StandIn};

static WORKFLOW: LazyLock<Value> = LazyLock::new(|| {
    serde_saphyr::from_str(include_str!("../../../examples/workflows/burnish.yml"))
        .expect("it is YAML")
});

/// One run of the workflow.
#[derive(Clone)]
pub struct Run {
    pub event: Event,
    context: Value,
}

impl Run {
    /// `None` if `event` starts none.
    pub fn of(event: &Event) -> Option<Self> {
        let name = if event.name == "pull_request" { "pull_request_target" } else { event.name };
        let trigger = WORKFLOW["on"].get(name).filter(|_| event.actor != ACTIONS)?;
        let allows = |key: &str, value: &Value| {
            trigger[key].as_array().is_none_or(|all| all.contains(value))
        };
        let branch = event.reference.trim_start_matches("refs/heads/");
        let github = json!({
            "event_name": name, "event": event.payload, "ref": event.reference, "repository": REPOSITORY,
        });
        (allows("types", &event.payload["action"]) && allows("branches", &branch.into())).then(
            || Self {
                event: Event { name, ..event.clone() },
                context: json!({ "github": github }),
            },
        )
    }

    pub fn starts(&self, job: &str) -> bool {
        is_true(
            WORKFLOW["jobs"][job]["if"].as_str().expect("the job has a condition"),
            &self.context,
        )
    }

    /// Takes the outputs of the Action's step in the job `reply`.
    pub fn has_replied(&mut self, outputs: &BTreeMap<String, String>) {
        let id = step("reply")["id"].as_str().expect("the step has an id");
        self.context["steps"][id]["outputs"] = json!(outputs);
        for (name, text) in WORKFLOW["jobs"]["reply"]["outputs"].as_object().into_iter().flatten() {
            let value = filled(text.as_str().unwrap_or_default(), &self.context);
            self.context["needs"]["reply"]["outputs"][name] = value.into();
        }
    }

    pub fn group(&self, job: &str) -> String {
        let group = &WORKFLOW["jobs"][job]["concurrency"]["group"];
        filled(group.as_str().expect("the job has a group"), &self.context)
    }
}

fn step(job: &str) -> &'static Value {
    let mut steps = WORKFLOW["jobs"][job]["steps"].as_array().into_iter().flatten();
    steps
        .find(|it| it["uses"].as_str().is_some_and(|it| it.contains("/burnish@")))
        .expect("it uses Burnish")
}

pub fn part(job: &str) -> &'static str {
    step(job)["with"]["part"].as_str().expect("the step names its part")
}

pub fn permissions(job: &str) -> BTreeMap<String, Access> {
    let granted = WORKFLOW["jobs"][job]["permissions"].as_object().into_iter().flatten();
    let access = |level: &Value| if level == "write" { Access::Write } else { Access::Read };
    granted.map(|(name, level)| (name.replace('-', "_"), access(level))).collect()
}

fn jobs(event: &Event) -> Vec<&'static str> {
    let run = Run::of(event);
    ["reply", "work"]
        .into_iter()
        .filter(|job| run.as_ref().is_some_and(|it| it.starts(job)))
        .collect()
}

/// Pull request 1 is a person's, 2 is from Burnish's branch, and 3 from a fork's of that name.
fn site() -> StandIn {
    let github = StandIn::with_files(&[("a.txt", "a")], Options::default());
    for branch in ["topic", "burnish/refactor"] {
        github.push(branch, &[("a.txt", "b")]);
        github.open_pull_request(branch);
    }
    github.open_pull_request_from_fork("stranger", "burnish/refactor", &[("a.txt", "c")]);
    github
}

#[test]
fn an_ordinary_comment_starts_no_job_and_a_command_starts_the_reply() {
    let github = site();
    let ordinary = [
        "Looks good",
        "See src/main/A.java and/or B",
        "> /apply\n\nNo",
        "I like Burnish, mostly",
        "<!-- burnish:1 reply 1 -->\n/help",
    ];
    for body in ordinary {
        assert_eq!(jobs(&github.comment(2, MAINTAINER, body)), [""; 0], "{body}");
    }
    assert_eq!(jobs(&github.comment(2, "other[bot]", "/refactor")), [""; 0]);
    for body in [
        "/refactor",
        "Fine.\r\n/discrad ab12cd",
        "Burnish, why?",
        "> so\n\nburnish: why?",
        "@Burnish why?",
    ] {
        assert_eq!(jobs(&github.comment(1, MAINTAINER, body)), ["reply"], "{body}");
    }
}

#[test]
fn reviews_count_only_on_burnishs_own_branches() {
    let github = site();
    let started: Vec<_> =
        (1..=3).map(|number| jobs(&github.approve(number, MAINTAINER)).len()).collect();
    assert_eq!(started, [0, 1, 0]);
    let tip = github.pull_request(2).head_commit;
    assert_eq!(jobs(&github.review(2, MAINTAINER, "COMMENTED", &tip)), [""; 0]);
}

#[test]
fn work_starts_for_a_push_or_when_the_reply_says_so_and_never_holds_up_a_reply() {
    let github = site();
    for event in [github.push_event("main"), github.schedule_event(), github.dispatch_event()] {
        assert_eq!(jobs(&event), ["work"], "{}", event.name);
    }
    assert_eq!(jobs(&github.push_event("topic")), [""; 0]);
    for event in [github.close(3), github.merge_group_event(&github.head("main").unwrap())] {
        assert_eq!(jobs(&event), ["reply"], "{}", event.name);
    }

    let run = |event| Run::of(&event).unwrap();
    let mut command = run(github.comment(2, MAINTAINER, "/rebase"));
    command.has_replied(&BTreeMap::from([("work".to_owned(), "true".to_owned())]));
    assert!(command.starts("work"));
    assert_ne!(command.group("reply"), command.group("work"));
    for job in ["reply", "work"] {
        assert_eq!(command.group(job), run(github.approve(2, MAINTAINER)).group(job));
        assert_ne!(command.group(job), run(github.comment(1, MAINTAINER, "/help")).group(job));
    }
}
