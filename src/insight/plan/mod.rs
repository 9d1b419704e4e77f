//! The way from a dossier's code to a target: debt, quick wins, waves and a roadmap.

mod debt;
mod item;
mod moves;
mod roadmap;
mod waves;

use serde::{Deserialize, Serialize};

use super::Dossier;
use super::dossier::{Level, Place};
use super::technologies::JAVAX;
use crate::config::Target;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub target: Target,
    pub debt: Vec<Debt>,
    pub quick_wins: Vec<Item>,
    /// No class depends on one of a later wave.
    pub waves: Vec<Vec<Item>>,
    pub roadmap: Vec<Phase>,
    /// What becomes of each technology that can't stay as it is.
    pub architecture: Vec<Change>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Debt {
    pub what: String,
    pub count: usize,
    /// The classes that have most of it.
    pub worst: Vec<String>,
}

/// Classes that are changed together.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Item {
    pub classes: Vec<String>,
    pub is_cycle: bool,
    pub size: Size,
    pub risk: Level,
    /// Why it has that risk.
    pub reasons: Vec<String>,
    pub work: Vec<Work>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Work {
    /// An order, without its full stop.
    pub what: String,
    pub count: usize,
    /// The first few places.
    pub evidence: Vec<Place>,
    /// Set if Burnish can do it. It is run at the top of the project.
    pub command: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Size {
    Small,
    Medium,
    Large,
    VeryLarge,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Phase {
    pub title: String,
    pub steps: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Change {
    pub technology: String,
    pub becomes: String,
    pub step: String,
}

impl Plan {
    pub(crate) fn of(dossier: &Dossier, target: Target) -> Self {
        let target = match target {
            Target::Auto if dossier.uses(JAVAX) => Target::Jakarta,
            Target::Auto if dossier.java >= Some(21) => Target::Java25,
            Target::Auto => Target::Java21,
            chosen => chosen,
        };
        let moves = moves::toward(dossier, target);
        let planner = item::Planner::new(dossier, &moves, release_of(target));
        let change = |it: &&moves::Move| Change {
            technology: it.technology.to_owned(),
            becomes: it.becomes.to_owned(),
            step: it.step.to_owned(),
        };
        let mut plan = Self {
            target,
            debt: debt::of(dossier),
            quick_wins: planner.quick_wins(),
            waves: waves::of(dossier, &planner),
            roadmap: Vec::new(),
            architecture: moves.iter().map(change).collect(),
        };
        plan.roadmap = roadmap::of(dossier, &plan);
        plan
    }

    pub(crate) fn title(&self) -> String {
        match self.target {
            Target::Jakarta => "Jakarta EE".to_owned(),
            Target::SpringBoot => "Spring Boot".to_owned(),
            java => format!("Java {}", release_of(java)),
        }
    }
}

impl Size {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Medium => "medium",
            Self::Large => "large",
            Self::VeryLarge => "very large",
        }
    }
}

/// The least that the target needs. Jakarta EE 11 and Spring Boot 3 and 4 need Java 17.
fn release_of(target: Target) -> u16 {
    match target {
        Target::Java25 => 25,
        Target::Java21 | Target::Auto => 21,
        Target::Java17 | Target::Jakarta | Target::SpringBoot => 17,
    }
}
