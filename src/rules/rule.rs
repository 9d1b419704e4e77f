//! What a rule is.

use super::prelude::{Change, Context, Habit, Kind, Node, RuleOption, Stage};
use crate::finding::Effect;

pub(super) struct Rule {
    pub name: &'static str,
    pub stage: Stage,
    /// The commit's subject.
    pub title: &'static str,
    /// For the reviewer: why the change is worth making, and why it is safe or what it changes.
    pub why: &'static str,
    pub effect: Effect,
    /// The first Java release that has what the rule writes.
    pub since: u16,
    /// Its names in `@SuppressWarnings`: other tools' as `pmd:Name`, `sonar:S123`, `spotbugs:CODE`
    /// and `checkstyle:Name`, and those of compilers and editors as they are.
    pub also: &'static [&'static str],
    /// For a matter of taste, which `considerate` leaves to the repository.
    pub habit: Option<Habit>,
    pub options: &'static [RuleOption],
    /// The kinds of node that `check` is called for.
    pub looks_at: &'static [Kind],
    pub check: for<'a> fn(&Context<'a>, Node<'a>) -> Option<Change>,
}

impl Rule {
    /// The base of a rule that keeps behaviour, public signatures and serialised forms.
    pub(super) const SAFE: Self = Self {
        name: "",
        stage: Stage::Simplify,
        title: "",
        why: "",
        effect: Effect::KeepsBehaviour,
        since: 5,
        also: &[],
        habit: None,
        options: &[],
        looks_at: &[],
        check: |_, _| None,
    };

    /// The base of a rule that fixes a likely bug. It too keeps signatures and serialised forms.
    pub(super) const BEHAVIOUR_CHANGE: Self =
        Self { effect: Effect::ChangesBehaviour, ..Self::SAFE };
}
