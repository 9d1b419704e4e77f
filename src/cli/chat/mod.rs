//! `burnish chat`: the review queue and the assistant, in a terminal.

mod applying;
mod bench;
mod completion;
mod deciding;
mod input;
mod line;
mod markdown;
mod mention;
mod overview;
mod place;
mod runs;
mod screen;
mod showing;
mod steps;
mod talk;
#[cfg(test)]
mod tests;
mod working;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use clap::Args;

use super::model::OptionalModelArgs;
use super::operator::OperatorArgs;
use super::options::Shared;
use super::{Exit, Failure, output};
use crate::pipeline::ModelChoice;
use crate::review::command::Command;
use crate::review::memory::Memory;
use crate::telemetry::interrupt;
use crate::toolchain::data_dir;
use input::Input;
use line::Said;
use mention::{Mention, Paths};
use place::Place;
use screen::{Ink, Screen};
use showing::Shown;
use talk::Index;

#[derive(Debug, Args)]
#[command(mut_arg("json", |flag| flag.hide(true)))]
pub(super) struct ChatArgs {
    /// The project, or a folder in it to which runs keep
    #[arg(default_value = ".")]
    path: PathBuf,

    #[command(flatten)]
    shared: Shared,

    #[command(flatten)]
    operator: OperatorArgs,

    #[command(flatten)]
    model: OptionalModelArgs,
}

/// A failure ends the turn, and never the chat.
type Turn = Result<(), Failure>;

struct Chat<'a> {
    args: &'a ChatArgs,
    place: &'a Place,
    screen: Screen,
    model: Option<ModelChoice>,
    memory: Memory,
    index: Option<Index>,
    /// The thread that summarises the memory.
    digest: Option<JoinHandle<()>>,
    shown: Option<Shown>,
    /// The ids of the last discard.
    last_discarded: Vec<String>,
    /// The ids, rules and classes of the findings under review.
    names: BTreeSet<String>,
}

pub(super) fn run(args: &ChatArgs) -> Result<Exit, Failure> {
    if args.shared.json {
        return Err(Failure::usage(
            "A chat has no JSON.\n`burnish run --json` and `burnish ask --json` do.",
        ));
    }
    let place = &Place::open(&args.path)?;
    let unreadable =
        |cause| Failure::could_not_run(format!("The input could not be read: {cause}."));
    let mut chat = Chat {
        args,
        place,
        screen: Screen::open(),
        model: args.model.choice(&args.shared, args.operator.ca_file())?,
        memory: Memory::open(&data_dir(), &place.identity()),
        index: None,
        digest: None,
        shown: None,
        last_discarded: Vec::new(),
        names: BTreeSet::new(),
    };
    let mut input = Input::open(&place.folder).map_err(unreadable)?;
    chat.greet()?;
    chat.guarded(Chat::look_at_the_queue);
    while let Some(typed) = input.next(chat.names.clone()).map_err(unreadable)? {
        if !typed.is_empty() && chat.take(&typed).is_break() {
            break;
        }
    }
    Ok(if input.is_ending() { Exit::Interrupted } else { Exit::Done })
}

impl Chat<'_> {
    fn greet(&self) -> Turn {
        let model = match self.connect() {
            Ok(models) => format!("Model: {}.", models.summary()),
            Err(why) if self.model.as_ref().is_some_and(|it| it.is_required) => {
                return Err(Failure::could_not_run(format!(
                    "A model is required, and there is none. {why}"
                )));
            }
            Err(why) => format!("There is no model, so questions and /revise won't work. {why}"),
        };
        let root = self.place.folder.root().display();
        self.screen
            .line(Ink::Faint, &format!("Burnish, on {root}. /help lists the commands.\n{model}"))
    }

    fn take(&mut self, typed: &str) -> ControlFlow<()> {
        let has_mentions = mention::starts(typed).next().is_some();
        let mentions = has_mentions.then(|| Paths::in_folder(&self.place.folder).mentions(typed));
        let mentions = match mentions.transpose() {
            Ok(mentions) => mentions.unwrap_or_default(),
            Err(why) => {
                Failure::usage(why).report(false);
                return ControlFlow::Continue(());
            }
        };
        for said in line::read(typed, &mentions, |word| self.names.contains(word)) {
            if said == Said::Quit {
                return ControlFlow::Break(());
            }
            // Of several pasted commands, the later ones count on the earlier.
            if !self.guarded(|chat| chat.obey(said, typed, &mentions)) {
                break;
            }
        }
        self.guarded(Self::look_at_the_queue);
        ControlFlow::Continue(())
    }

    /// Whether `turn` came to its end.
    fn guarded(&mut self, turn: impl FnOnce(&mut Self) -> Turn) -> bool {
        let result = turn(self);
        let (is_done, was_stopped) = (result.is_ok(), interrupt::check().is_err());
        interrupt::reset();
        match result {
            Err(_) if was_stopped => drop(self.screen.line(Ink::Yellow, "\nStopped.")),
            Err(failure) => drop(failure.report(false)),
            Ok(()) => {}
        }
        is_done && !was_stopped
    }

    fn obey(&mut self, said: Said, typed: &str, mentions: &[Mention]) -> Turn {
        match said {
            Said::Shared(Command::Run(request)) => self.run(&request),
            Said::Shared(Command::Apply(words)) => self.apply(&words),
            Said::Shared(Command::Discard(words)) => self.discard(&words),
            Said::Shared(Command::Restore(words)) => self.restore(&words),
            Said::Shared(Command::Explain(words)) => self.explain(&words),
            Said::Shared(Command::Revise(wish)) => self.revise(&wish),
            Said::Shared(Command::Abort) => self.abort(),
            Said::Shared(Command::Rebase) => self.rebase(),
            Said::Shared(Command::Status) => self.status(),
            Said::Shared(Command::Help) => self.screen.say(overview::HELP),
            Said::Shared(Command::Mistyped(meant)) | Said::Unknown(Some(meant)) => {
                self.screen.say(&format!("There is no such command. Did you mean `/{meant}`?"))
            }
            Said::Unknown(None) => self.screen.say("There is no such command. `/help` lists them."),
            Said::Init => self.init(),
            Said::Scanner => self.scanners(),
            Said::Reindex => self.reindex(),
            Said::Reset => self.reset(),
            Said::Memory => output::text(&self.memory.listing()),
            Said::Show(words) => self.show(&words),
            Said::Next => self.next(),
            Said::Words => self.hear(typed, mentions),
            Said::Quit => Ok(()),
        }
    }

    fn look_at_the_queue(&mut self) -> Turn {
        if self.place.repo().is_err() {
            return Ok(());
        }
        let bench = self.place.bench()?;
        self.names.clear();
        for (_, item) in bench.items() {
            let classes = item
                .record
                .sites
                .values()
                .filter_map(|it| Path::new(&it.path).file_stem()?.to_str());
            let names = item.note.rule.split('/').chain([item.note.id.as_str()]).chain(classes);
            self.names.extend(
                names
                    .filter(|it| it.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)))
                    .map(str::to_owned),
            );
        }
        self.keep_up(&bench)
    }
}
