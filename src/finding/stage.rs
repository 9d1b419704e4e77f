//! The stages that propose changes.

use std::fmt;

use serde::{Deserialize, Serialize};

/// In the order in which they run.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stage {
    Coverage,
    /// Every configured command. Each is also a stage by its own name.
    Fixers,
    CleanImports,
    Format,
    FinalKeywords,
    Naming,
    DeadCode,
    Simplify,
    Modernize,
    StaticAnalysis,
    GuardClauses,
    MethodExtract,
    SolidDip,
    CtrlLean,
    FlowRefactor,
    DryCheck,
    Javadoc,
    /// It has no findings of its own, and is part of each stage from `guard-clauses` on.
    Sanitize,
    Scan,
}

impl Stage {
    pub(crate) fn all() -> &'static [Self] {
        <Self as clap::ValueEnum>::value_variants()
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().iter().copied().find(|stage| stage.name() == name)
    }

    pub(crate) fn restructures(self) -> bool {
        (Self::GuardClauses..=Self::Sanitize).contains(&self)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Coverage => "coverage",
            Self::Fixers => "fixers",
            Self::CleanImports => "clean-imports",
            Self::Format => "format",
            Self::FinalKeywords => "final-keywords",
            Self::Naming => "naming",
            Self::DeadCode => "dead-code",
            Self::Simplify => "simplify",
            Self::Modernize => "modernize",
            Self::StaticAnalysis => "static-analysis",
            Self::GuardClauses => "guard-clauses",
            Self::MethodExtract => "method-extract",
            Self::SolidDip => "solid-dip",
            Self::CtrlLean => "ctrl-lean",
            Self::FlowRefactor => "flow-refactor",
            Self::DryCheck => "dry-check",
            Self::Javadoc => "javadoc",
            Self::Sanitize => "sanitize",
            Self::Scan => "scan",
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
