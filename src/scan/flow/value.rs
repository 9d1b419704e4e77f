//! What is known of a value.

use std::rc::Rc;

use super::Danger;
use super::characters::{self, Characters};
use super::shape::Shape;
use super::trail::{Place, Trail};
use super::why::Why;
use crate::java::symbols::Constant;

pub(super) const MOST_CONSTANTS: usize = 16;

/// The default is no value at all, as of code that never runs.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Value<'a> {
    pub taint: Option<Trail<'a>>,
    /// From a public method's parameter. It becomes a taint when it is put after other text.
    pub latent: Option<Trail<'a>>,
    /// Some part could not be followed.
    pub is_doubtful: bool,
    /// The parameters and fields in it that have not been worked out yet.
    pub needs: Vec<Place<'a>>,
    /// What those four may hold unescaped.
    pub risky: Characters,
    /// What it was before it was made harmless, which decoding brings back.
    pub masked: Option<Rc<Self>>,
    pub why: Why,
    pub shape: Shape,
    pub may_be_null: bool,
    /// The objects in the heap that it may be. A value without any is called flat.
    pub objects: Vec<u64>,
}

impl<'a> Value<'a> {
    pub(super) fn clean(why: Why) -> Self {
        Self { why, shape: Shape::Any, ..Self::default() }
    }

    /// Made by the program, though its content is not known.
    pub(super) fn plain() -> Self {
        Self::clean(Why::Constant)
    }

    pub(super) fn null() -> Self {
        Self { may_be_null: true, ..Self::plain().shaped(Shape::Nothing) }
    }

    pub(super) fn constant(constant: Constant) -> Self {
        Self::plain().shaped(Shape::OneOf(Rc::new([constant])))
    }

    pub(super) fn text(text: &str) -> Self {
        Self::constant(Constant::String(text.encode_utf16().collect()))
    }

    pub(super) fn unknown() -> Self {
        Self { is_doubtful: true, risky: characters::ALL, ..Self::plain() }
    }

    pub(super) fn tainted(trail: Trail<'a>) -> Self {
        Self { taint: Some(trail), risky: characters::ALL, ..Self::plain() }
    }

    pub(super) fn needing(declaration: Place<'a>) -> Self {
        Self { needs: vec![declaration], risky: characters::ALL, ..Self::plain() }
    }

    pub(super) fn any_of(all: impl IntoIterator<Item = Self>) -> Self {
        all.into_iter().fold(Self::default(), |all, it| all.or(&it))
    }

    /// Of a flat value.
    pub(super) fn is_clean(&self) -> bool {
        self.taint.is_none() && self.latent.is_none() && !self.is_doubtful && self.needs.is_empty()
    }

    pub(super) fn has_sure_source(&self) -> bool {
        self.taint.as_ref().is_some_and(|it| !it.is_presumed)
    }

    pub(super) fn constants_or_null(&self) -> Option<&[Constant]> {
        match &self.shape {
            Shape::OneOf(all) if self.objects.is_empty() => Some(all),
            _ => None,
        }
    }

    pub(super) fn constants(&self) -> Option<&[Constant]> {
        self.constants_or_null().filter(|_| !self.may_be_null)
    }

    pub(super) fn only(&self) -> Option<&Constant> {
        self.constants().filter(|all| all.len() == 1)?.first()
    }

    pub(super) fn truth(&self) -> Option<bool> {
        if let Constant::Boolean(truth) = self.only()? { Some(*truth) } else { None }
    }

    pub(super) fn index(&self) -> Option<usize> {
        if let Constant::Int(index) = self.only()? { usize::try_from(*index).ok() } else { None }
    }

    /// Of one string or character.
    pub(super) fn only_text(&self) -> Option<String> {
        match self.only()? {
            Constant::Char(unit) => String::from_utf16(&[*unit]).ok(),
            other => other.text(),
        }
    }

    pub(super) fn texts_or_null(&self) -> Option<Vec<String>> {
        self.constants_or_null()?.iter().map(Constant::text).collect()
    }

    /// What `change` makes of each constant, if it knows that for all.
    pub(super) fn folded(&self, change: impl Fn(&Constant) -> Option<Self>) -> Option<Self> {
        let all: Option<Vec<Self>> = self.constants()?.iter().map(change).collect();
        Some(Self::any_of(all?).because(self.why))
    }

    pub(super) fn join(&mut self, other: &Self) {
        self.join_up_to(other, MOST_CONSTANTS);
    }

    /// It forgets its constants if they would grow to more than `most`.
    pub(super) fn join_up_to(&mut self, other: &Self, most: usize) {
        if self.taint.is_none() || (other.has_sure_source() && !self.has_sure_source()) {
            self.taint.clone_from(&other.taint);
        }
        if self.latent.is_none() {
            self.latent.clone_from(&other.latent);
        }
        match (&mut self.masked, &other.masked) {
            (Some(ours), Some(theirs)) if ours != theirs => Rc::make_mut(ours).join(theirs),
            (ours @ None, theirs) => ours.clone_from(theirs),
            _ => {}
        }
        add_missing(&mut self.needs, &other.needs);
        add_missing(&mut self.objects, &other.objects);
        self.is_doubtful |= other.is_doubtful;
        self.may_be_null |= other.may_be_null;
        self.risky |= other.risky;
        self.why = self.why.max(other.why);
        self.shape = self.shape.joined(&other.shape, most);
    }

    pub(super) fn or(mut self, other: &Self) -> Self {
        self.join(other);
        self
    }

    pub(super) fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Something that is computed from it.
    pub(super) fn blurred(self) -> Self {
        self.shaped(Shape::Any)
    }

    pub(super) fn doubted(self) -> Self {
        self.or(&Self::unknown())
    }

    pub(super) fn because(self, why: Why) -> Self {
        Self { why: self.why.max(why), ..self }
    }

    /// Of a flat value.
    pub(super) fn cleaned(self, why: Why) -> Self {
        if self.is_clean() {
            return self;
        }
        let before = Self { masked: None, ..self }.blurred();
        Self { masked: Some(Rc::new(before)), ..Self::clean(why) }
    }

    pub(super) fn unmasked(mut self) -> Self {
        match self.masked.take() {
            Some(before) => self.or(&Self { risky: characters::ALL, ..Self::clone(&before) }),
            None => self,
        }
    }

    /// Once `gone` are removed from it, escaped or ruled out.
    pub(super) fn without(mut self, gone: Characters, danger: Danger, why: Why) -> Self {
        self.risky &= !gone;
        let is_defused = danger.characters().is_some_and(|harmful| self.risky & harmful == 0);
        if is_defused { self.cleaned(why) } else { self }
    }

    pub(super) fn via(mut self, place: Place<'a>, words: &'static str) -> Self {
        for trail in self.taint.iter_mut().chain(&mut self.latent) {
            trail.extend(place, words);
        }
        self
    }
}

fn add_missing<T: PartialEq + Copy>(ours: &mut Vec<T>, theirs: &[T]) {
    for item in theirs {
        if !ours.contains(item) {
            ours.push(*item);
        }
    }
}
