//! Answers one writer's comment: does at once what needs no build, and queues the rest.

use super::session::{Session, is_own};
use super::transcript::{Reply, Said, Transcript, Wait};
use super::words::Listener;
use super::{failure_summary, fork};
use crate::host::{PullRequest, PullRequestState};
use crate::pipeline::RunError;
use crate::review::command::{Command, Request, RunKind};
use crate::review::desk::{self, Decided, Desk};
use crate::review::help::HELP;
use crate::review::markdown::{code, inline};
use crate::review::selection::{Focus, is_id, select};
use crate::review::{Item, Queue};
use crate::telemetry::text::count;

const EDITED: &str = "This comment was edited, and an edit gives no command, since anyone who may edit could have made it. Write it again.";
pub(super) const STOPPED: &str = "Stopped by `/abort`.";
const QUEUED: &str = "Queued.";

pub(super) struct Answering<'a> {
    pub session: &'a Session<'a>,
    transcript: &'a Transcript,
    pub pull: Option<&'a PullRequest>,
    pub listener: Listener,
}

/// One command's share of a reply.
#[derive(Default)]
pub(super) struct Part {
    pub text: String,
    pub wait: Option<Wait>,
}

impl Part {
    pub(super) fn of(text: impl Into<String>) -> Self {
        Self { text: text.into(), wait: None }
    }

    pub(super) fn waiting(text: impl Into<String>, wait: Wait) -> Self {
        Self { text: text.into(), wait: Some(wait) }
    }
}

pub(super) fn focus<'a>(pull: Option<&'a PullRequest>, said: &Said<'a>) -> Focus<'a> {
    let branch = pull.filter(|it| is_own(it)).map(|it| it.head_branch.as_str());
    Focus { branch, finding: said.finding, is_everywhere: false }
}

/// The one finding that `wish` is about, and the wish without its id. The error is plain text.
pub(super) fn subject<'q, 'w>(
    queues: &'q [Queue],
    focus: Focus<'_>,
    wish: &'w str,
) -> Result<(&'q Queue, &'q Item, &'w str), String> {
    let (first, rest) = wish.split_once(char::is_whitespace).unwrap_or((wish, ""));
    let id = Some(first.trim_matches(['`', ':', ','])).filter(|it| is_id(it));
    match &select(queues, focus, id.map(str::to_owned).as_slice())?[..] {
        [only] => Ok((only.queue, only.item, if id.is_some() { rest.trim() } else { wish })),
        _ => Err("That id begins several findings' ids. Give all ten digits.".to_owned()),
    }
}

impl<'a> Answering<'a> {
    pub(super) fn new(
        session: &'a Session<'a>,
        transcript: &'a Transcript,
        pull: Option<&'a PullRequest>,
    ) -> Self {
        Self { session, transcript, pull, listener: Listener::default() }
    }

    /// Gives the reply, if the comment needed one. A fault that may pass leaves it unanswered.
    pub(super) fn answer(&mut self, said: &Said<'_>) -> Result<Option<String>, RunError> {
        let parts = match &said.commands[..] {
            [] if said.comment.is_edited => Ok(Vec::new()),
            [] => self.hear(said).map(|part| part.into_iter().collect()),
            _ if said.comment.is_edited => Ok(vec![Part::of(EDITED)]),
            commands => commands
                .iter()
                .map(|it| self.obey(said, it))
                .filter_map(Result::transpose)
                .collect(),
        };
        let parts = match parts {
            Err(cause) if !cause.may_pass() => vec![Part::of(failure_summary(&cause.to_string()))],
            parts => parts?,
        };
        if parts.is_empty() {
            return Ok(None);
        }
        let wait = parts.iter().find_map(|it| it.wait);
        let texts: Vec<&str> =
            parts.iter().map(|it| it.text.as_str()).filter(|it| !it.is_empty()).collect();
        let reply = Reply::to(said.comment, texts.join("\n\n"), wait);
        reply.post(
            self.session.host,
            self.transcript.number,
            if wait.is_some() { QUEUED } else { "" },
        )?;
        Ok(Some(reply.text))
    }

    fn obey(&self, said: &Said<'_>, command: &Command) -> Result<Option<Part>, RunError> {
        let (session, focus) = (self.session, focus(self.pull, said));
        let open = self.pull.filter(|it| is_own(it) && it.state == PullRequestState::Open);
        Ok(Some(match command {
            Command::Help => Part::of(HELP),
            Command::Mistyped(meant) => {
                Part::of(format!("That is no command of Burnish's. Did you mean `/{meant}`?"))
            }
            Command::Run(request) => self.admit(request, Wait::Commands),
            Command::Apply(words) => self.decide(|desk| desk.apply(focus, words))?,
            Command::Discard(words) => self.decide(|desk| desk.discard(focus, words))?,
            Command::Restore(words) => {
                self.decide(|desk| desk.restore(focus, words, &session.default_branch))?
            }
            Command::Explain(words) => Part::of(self.desk(&self.queues()?).explain(focus, words)),
            Command::Revise(wish) => self.admit_revision(focus, wish, Wait::Commands)?,
            Command::Status => Part::of(self.status()?),
            Command::Abort => Part::of(self.abort(said)?),
            Command::Rebase if open.is_some() => Part::waiting("", Wait::Commands),
            // Other bots have a `/rebase` too.
            Command::Rebase if self.pull.is_some_and(|it| !is_own(it)) => return Ok(None),
            Command::Rebase => Part::of("`/rebase` works on an open pull request of Burnish's."),
        }))
    }

    pub(super) fn queues(&self) -> Result<Vec<Queue>, RunError> {
        self.session.queues_of(&self.session.own_pull_requests()?)
    }

    pub(super) fn desk<'q>(&'q self, queues: &'q [Queue]) -> Desk<'q> {
        Desk { repo: self.session.repo, ledger: self.session.ledger, queues }
    }

    pub(super) fn admit(&self, request: &Request, wait: Wait) -> Part {
        let refusal = self.pull.and_then(|pull| match pull {
            _ if pull.state != PullRequestState::Open => {
                Some("This pull request is no longer open.".to_owned())
            }
            _ if is_own(pull) => Some(
                "This pull request is Burnish's own, and is kept up to date by its regular runs."
                    .to_owned(),
            ),
            // An analysis builds nothing.
            _ if pull.from_fork && request.kind != RunKind::Analyze => {
                fork::vouched(pull, request).err()
            }
            _ => None,
        });
        match refusal {
            Some(why) => Part::of(format!("Burnish did not run. {}", inline(&why))),
            None if request.suggests && self.pull.is_none() => {
                Part::of("`--suggest` needs a pull request to put its suggestions on.")
            }
            None => Part::waiting("", wait),
        }
    }

    pub(super) fn admit_revision(
        &self,
        focus: Focus<'_>,
        wish: &str,
        wait: Wait,
    ) -> Result<Part, RunError> {
        Ok(match subject(&self.queues()?, focus, wish) {
            Err(why) => Part::of(inline(&why)),
            Ok((_, _, "")) => {
                Part::of("Say what should be different, as in `/revise use Objects.equals`.")
            }
            Ok(_) => Part::waiting("", wait),
        })
    }

    /// Threads and the check come before the reply, since that marks the comment as dealt with.
    fn decide(
        &self,
        decide: impl FnOnce(&Desk<'_>) -> Result<Decided, crate::store::ledger::LedgerError>,
    ) -> Result<Part, RunError> {
        let (session, pulls) = (self.session, self.session.own_pull_requests()?);
        let decided = decide(&self.desk(&session.queues_of(&pulls)?))?;
        let mut lags = false;
        for pull in &pulls {
            let own = decided.findings.iter().filter(|(branch, _)| *branch == pull.head_branch);
            let ids: Vec<String> = own.map(|(_, id)| id.clone()).collect();
            if !ids.is_empty() {
                lags |= session.board(pull).show(&ids)?.is_some_and(|queue| queue.lags_behind);
            }
        }
        if decided.is_about_a_flaw {
            session.track(None)?;
        }
        Ok(Part {
            text: decided.reply,
            wait: (lags && decided.changes_files).then_some(Wait::Commands),
        })
    }

    fn status(&self) -> Result<String, RunError> {
        let pulls = match self.pull {
            Some(pull) if is_own(pull) => {
                Vec::from_iter(Some(pull.clone()).filter(|it| it.state == PullRequestState::Open))
            }
            Some(pull) => self.session.stacked_on(pull.number)?,
            None => self.session.own_pull_requests()?,
        };
        let mut parts = Vec::new();
        for pull in &pulls {
            let queue = Queue::read(self.session.repo, self.session.ledger, &pull.head_branch)?;
            let table = queue.filter(|it| !it.items.is_empty()).map(|it| desk::status(&it));
            parts.push(format!(
                "#{}: {}",
                pull.number,
                table.unwrap_or_else(|| code(&pull.head_branch))
            ));
        }
        if parts.is_empty() {
            parts.push("Nothing is under review here.".to_owned());
        }
        let waiting = self.fresh()?.waiting().len();
        parts.extend(
            (waiting > 0).then(|| format!("Still to be done here: {}.", count(waiting, "request"))),
        );
        Ok(parts.join("\n\n"))
    }

    /// A job that is running sees at its next step that its reply no longer waits.
    fn abort(&self, said: &Said<'_>) -> Result<String, RunError> {
        let (session, number) = (self.session, self.transcript.number);
        let mut waiting = self.fresh()?.waiting();
        waiting.retain(|it| it.to != said.comment.id);
        for reply in &waiting {
            reply.finish(session.host, number, STOPPED)?;
        }
        let pulls = match self.pull {
            Some(pull) if is_own(pull) => {
                Vec::from_iter(Some(pull.clone()).filter(|it| it.state != PullRequestState::Merged))
            }
            Some(pull) => session.stacked_on(pull.number)?,
            None => Vec::new(),
        };
        pulls.iter().try_for_each(|pull| session.withdraw(pull))?;
        let days = count(session.config()?.review.snooze_days.into(), "day");
        let closed = pulls
            .iter()
            .map(|it| format!("Closed #{}. Its findings are snoozed for {days}.", it.number));
        let stopped =
            (!waiting.is_empty()).then(|| format!("Stopped {}.", count(waiting.len(), "request")));
        let done: Vec<String> = stopped.into_iter().chain(closed).collect();
        Ok(if done.is_empty() {
            "Nothing is running or under review here.".to_owned()
        } else {
            done.join(" ")
        })
    }

    /// With the replies that this pass has posted.
    fn fresh(&self) -> Result<Transcript, RunError> {
        Ok(Transcript::read(self.session.host, self.transcript.number, self.pull.is_some())?)
    }
}
