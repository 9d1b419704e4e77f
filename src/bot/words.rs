//! Answers plain words. A classifier says what they want, and only a wish for a change makes one.

use super::answering::{Answering, Part, focus};
use super::transcript::{Said, Wait};
use crate::finding::Stage;
use crate::git::{CommitId, branch_ref};
use crate::pipeline::{Counsel, Family, RunError, Scope};
use crate::review::assistant::{Assistant, Pending};
use crate::review::board::if_allowed;
use crate::review::command::{Request, RunKind};
use crate::review::intent::{self, Intent};
use crate::review::markdown::{inline, prose};
use crate::review::memory::Memory;
use crate::review::selection::{is_id, select};
use crate::telemetry::text::excerpt;
use crate::toolchain::data_dir;

const LONGEST_ANSWER: usize = 12_000;

/// Connects to a model once, and only when plain words need one.
#[derive(Default)]
pub(super) struct Listener {
    counsel: Option<(CommitId, Result<Counsel, String>)>,
    memory: Option<Memory>,
}

impl Answering<'_> {
    pub(super) fn hear(&mut self, said: &Said<'_>) -> Result<Option<Part>, RunError> {
        let Some(words) = said.words() else { return Ok(None) };
        let (queues, focus) = (self.queues()?, focus(self.pull, said));
        let mut ids = words
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|it| it.len() == 10 && is_id(it));
        let id: Vec<String> = ids.next().map(str::to_owned).into_iter().collect();
        let pick = select(&queues, focus, &id)
            .or_else(|_| select(&queues, focus, &[]))
            .ok()
            .and_then(|mut it| it.pop());
        let Some(commit) = pick
            .as_ref()
            .map(|it| it.queue.tip)
            .map_or_else(|| self.commit_in_view(), |it| Ok(Some(it)))?
        else {
            return Ok(None);
        };
        self.connect(commit)?;
        let Some((_, counsel)) = &self.listener.counsel else { return Ok(None) };
        let has_patch = pick.as_ref().is_some_and(|it| !it.item.standing.is_dropped());
        let Some(intent) =
            intent::classify(counsel.as_ref().ok().map(|it| &it.models), &words, has_patch)
        else {
            return Ok(None);
        };
        let evidence = pick.as_ref().map(|it| it.item.note.explanation());
        let counsel = match (intent, counsel) {
            (Intent::CodeAudit, _) => {
                return Ok(Some(self.admit(&Request::of(RunKind::Audit, &[]), Wait::Audit)));
            }
            // The work finds its finding by the thread, or by an id at the start.
            (Intent::PatchRevise, _) => {
                return self.admit_revision(focus, &words, Wait::Revision).map(Some);
            }
            (_, Ok(counsel)) => counsel,
            (_, Err(why)) => {
                let no_model = format!(
                    "That needs a model, and there is none. {} `/help` lists what works without.",
                    inline(why)
                );
                return Ok(Some(Part::of(evidence.unwrap_or(no_model))));
            }
        };
        let is_a_fix = pick.as_ref().is_some_and(|it| it.item.note.is_of(Stage::Scan));
        // Its note says no more than everyone may read, and a model would.
        if is_a_fix && self.session.is_public()? {
            return Ok(evidence.map(Part::of));
        }
        if_allowed(self.session.host.acknowledge(said.comment))?;
        let delta =
            pick.as_ref().map(|it| it.item.change_at(self.session.repo, commit)).transpose()?;
        let pending = pick
            .as_ref()
            .zip(delta.as_ref())
            .map(|(it, delta)| Pending { note: &it.item.note, delta });
        let memory = self
            .listener
            .memory
            .get_or_insert_with(|| Memory::open(&data_dir(), &counsel.identity));
        let assistant = Assistant {
            models: &counsel.models,
            repository: &counsel.repository,
            // A stranger's code must leave nothing in what maintainers share.
            memory: Some(&*memory).filter(|_| !self.pull.is_some_and(|it| it.from_fork)),
        };
        Ok(Some(Part::of(
            match (assistant.answer(intent, &words, pending.as_ref(), &mut |_| {}), evidence) {
                (Ok(answer), _) => {
                    format!(
                        "{}\n\n<sub>A model wrote this answer. Nothing was changed.</sub>",
                        prose(&excerpt(&answer, LONGEST_ANSWER))
                    )
                }
                (Err(_), Some(evidence)) => evidence,
                (Err(cause), None) => {
                    format!("The model gave no answer. {}", inline(&cause.to_string()))
                }
            },
        )))
    }

    /// Once the answers are out, since it may take a model call.
    pub(super) fn remember(&self) {
        if let (Some(memory), Some((_, Ok(counsel)))) =
            (&self.listener.memory, &self.listener.counsel)
        {
            memory.digest(&counsel.models);
        }
    }

    /// Reading a fork's code runs none of it.
    fn commit_in_view(&self) -> Result<Option<CommitId>, RunError> {
        let head = self.pull.map(|pull| match pull.from_fork {
            true => format!("refs/pull/{}/head", pull.number),
            false => branch_ref(&pull.head_branch),
        });
        let head = head.map(|name| self.session.remote.fetch_ref(&name)).transpose()?.flatten();
        Ok(head.or(self.session.default_tip))
    }

    fn connect(&mut self, commit: CommitId) -> Result<(), RunError> {
        let session = self.session;
        if self.listener.counsel.as_ref().is_none_or(|(at, _)| *at != commit) {
            let base = session.default_tip.unwrap_or(commit);
            let job = session.job(
                &session.default_branch,
                base,
                Family::DefaultBranch,
                Scope::Under(String::new()),
            );
            self.listener.counsel = Some((commit, Counsel::at(&job, session.config()?, commit)?));
        }
        Ok(())
    }
}
