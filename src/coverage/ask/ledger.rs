//! What the model's answers have added to one class, and the verdict on each.

use std::time::Instant;

use super::gap::Gap;
use super::mend::{Mended, Mender};
use super::{Offered, Wish, prompt, suspicion};
use crate::coverage::draft::{Author, Draft, Test};
use crate::coverage::lab::{Examined, Fault, Lab, Ran};
use crate::coverage::target::Exercised;
use crate::jvm::JvmError;
use crate::model::{Objection, Repository};

const MOST_CAUTIONS: usize = 8;

pub(super) struct Ledger<'a> {
    pub wish: &'a Wish<'a>,
    repository: &'a Repository,
    /// The wish's, with the model's tests that have been kept.
    pub draft: Option<Draft>,
    ran: Ran,
    pub exercised: Exercised,
    cautions: Vec<String>,
    problem: Option<String>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(wish: &'a Wish<'a>, repository: &'a Repository) -> Self {
        Self {
            wish,
            repository,
            draft: wish.draft.cloned(),
            ran: wish.ran.clone(),
            exercised: wish.exercised.clone(),
            cautions: Vec::new(),
            problem: None,
        }
    }

    /// Keeps the good tests of `answer`. Gives what to send back, if a repair could add more.
    pub(super) fn judge(
        &mut self,
        lab: &mut Lab,
        gap: &Gap,
        answer: &str,
        deadline: Instant,
    ) -> Result<Option<Objection>, JvmError> {
        if !gap.is_open(&self.exercised) {
            return Ok(None);
        }
        let (mended, joined) = match self.read(gap, answer) {
            Ok(read) => read,
            Err(problem) => return Ok(Some(problem.trim_end_matches('.').to_owned().into())),
        };
        let earlier = self.draft.clone();
        let is_new =
            |test: &Test| !earlier.iter().flat_map(|it| &it.tests).any(|it| it.name == test.name);
        let Some(new) = joined.keeping(is_new) else {
            let problem =
                "its tests are there already, or need another fixture than the passing test's";
            return Ok(Some(problem.to_owned().into()));
        };
        let examined = lab.examine(std::slice::from_ref(&new), deadline)?.pop().unwrap_or_default();
        let (kept, mut complaints) = self.weigh(&new, &examined);
        if !kept.is_empty() {
            self.draft = joined.keeping(|test| !is_new(test) || kept.contains(&test.name));
            let now = lab.exercised(&self.ran, &self.wish.target.path)?;
            self.exercised = now.also_covering(&self.wish.exercised.covered);
        }
        // With other arguments than it wrote, the model may well have expected another result.
        if mended.constructions.is_empty() {
            let surprises =
                examined.rejected.iter().filter(|it| it.fault == Fault::ExpectsOtherwise);
            self.caution(surprises.map(|it| suspicion::of(&it.message, gap)));
        }
        complaints.extend(mended.losses);
        if examined.rejected.iter().any(|it| it.fault == Fault::Untried) {
            self.stumble(Some("The time ran out before its tests were tried.".to_owned()));
            return Ok(None);
        }
        if complaints.is_empty() || !gap.is_open(&self.exercised) {
            return Ok(None);
        }
        let changed = mended.constructions.iter();
        complaints
            .extend(changed.map(|it| format!("To fit a constructor, the code now says `{it}`")));
        complaints.push(self.still_wanted(gap));
        let code = new.keeping(|test| !kept.contains(&test.name)).map(|it| it.text);
        let header = self.wish.conventions.header();
        let code = code.map(|text| text.strip_prefix(header).unwrap_or(&text).to_owned());
        Ok(Some(Objection { problem: complaints.join(".\n"), code }))
    }

    /// With the class that the answer's tests would be part of.
    fn read(&self, gap: &Gap, answer: &str) -> Result<(Mended, Draft), String> {
        let Wish { target, place, conventions, .. } = self.wish;
        let example = prompt::example(gap, self.draft.as_ref());
        let mender = Mender {
            project: &self.repository.project,
            target: self.repository.home(&target.path).ok_or("the code could not be read")?,
            place,
            example: example.as_ref().map(|it| it.text.as_str()),
            framework: conventions.habits.framework,
            has_mockito: conventions.has_mockito,
        };
        let mended = mender.mend(answer)?;
        let text = format!("{}{}", conventions.header(), mended.text);
        let own = Draft::read(place, &text, Author::Model)?;
        let joined = self.draft.as_ref().map(|draft| draft.joined(&own));
        Ok((mended, joined.unwrap_or(own)))
    }

    /// The names of the tests to keep, and what is wrong with the others.
    fn weigh(&mut self, new: &Draft, examined: &Examined) -> (Vec<String>, Vec<String>) {
        let (mut kept, mut complaints) = (Vec::new(), Vec::new());
        for rejection in &examined.rejected {
            let who =
                rejection.test.as_ref().map_or("The class".to_owned(), |it| format!("`{it}`"));
            let message = rejection.message.trim_end_matches('.');
            complaints.push(format!("{who} {}: {message}", in_words(rejection.fault)));
        }
        for Test { name, .. } in &new.tests {
            let Some(ran) = examined.ran.get(name) else { continue };
            if ran.adds_to(&self.ran, &self.wish.target.path) {
                self.ran.add(ran);
                kept.push(name.clone());
            } else {
                complaints.push(format!("`{name}` passes, but runs no line or branch that is new"));
            }
        }
        (kept, complaints)
    }

    fn still_wanted(&self, gap: &Gap) -> String {
        let marked = gap.marked(&self.exercised).text;
        let lines = marked.lines().filter(|line| super::gap::is_marked(line));
        format!("Still wanted:\n{}", lines.map(str::trim).collect::<Vec<_>>().join("\n"))
    }

    pub(super) fn caution(&mut self, cautions: impl Iterator<Item = String>) {
        for caution in cautions {
            let is_spare =
                caution.starts_with(suspicion::OPENING) && self.cautions.len() >= MOST_CAUTIONS;
            if !is_spare && !self.cautions.contains(&caution) {
                self.cautions.push(caution);
            }
        }
    }

    /// Only the first problem is told.
    pub(super) fn stumble(&mut self, problem: Option<String>) {
        self.problem = self.problem.take().or(problem);
    }

    pub(super) fn added(&self) -> usize {
        let tests = |draft: Option<&Draft>| draft.map_or(0, |it| it.tests.len());
        tests(self.draft.as_ref()).saturating_sub(tests(self.wish.draft))
    }

    pub(super) fn offer(self, redact: impl Fn(&str) -> String) -> Offered {
        let line = |text: &String| redact(text).split_whitespace().collect::<Vec<_>>().join(" ");
        let cautions: Vec<String> = self.cautions.iter().map(line).collect();
        if self.added() > 0 {
            return Offered { draft: self.draft, cautions, problem: None };
        }
        // Without a test class there is no finding for the cautions to stand in.
        let told: Vec<String> =
            cautions.iter().cloned().chain(self.problem.as_ref().map(line)).collect();
        Offered { draft: None, problem: (!told.is_empty()).then(|| told.join(" ")), cautions }
    }
}

fn in_words(fault: Fault) -> &'static str {
    match fault {
        Fault::Forbidden => "does what a unit test may not",
        Fault::Toothless => "has no assertion that can fail",
        Fault::DoesNotCompile => "doesn't compile",
        Fault::ExpectsOtherwise => "fails, and must expect what the code gives today",
        Fault::Breaks => "breaks",
        Fault::Unsteady => "passes only sometimes",
        Fault::Untried => "was not tried",
    }
}
