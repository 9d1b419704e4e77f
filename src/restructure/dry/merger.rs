//! Copies that one method can stand for, and what that method takes and gives.

use super::likeness::differences;
use super::parameter_names::names_for;
use super::place::Place;
use crate::java::symbols::Type;
use crate::restructure::exempt::only_ordinary;
use crate::restructure::prelude::*;
use crate::restructure::region::{Exit, Local, Region, TypeText};

const MOST_PARAMETERS: usize = 5;

#[derive(Clone)]
pub(super) struct Copy<'f, 'a> {
    pub place: Place<'f, 'a>,
    pub region: Region<'a>,
}

pub(super) struct Merger<'f, 'a> {
    pub copies: Vec<Copy<'f, 'a>>,
    /// The one whose text becomes the method.
    pub pattern: Copy<'f, 'a>,
    pub differences: Vec<Difference<'a>>,
}

/// A parameter for values in which the copies differ.
pub(super) struct Difference<'a> {
    pub name: String,
    pub written: TypeText<'a>,
    /// Among the atoms of any copy.
    pub positions: Vec<usize>,
}

impl<'f, 'a> Copy<'f, 'a> {
    pub(super) fn of(place: &Place<'f, 'a>) -> Result<Self, Declined> {
        only_ordinary(place.first, "its code stays where it is")?;
        let region = Region::of(place.file, &place.statements).map_err(|obstacle| {
            Declined::Unable(format!(
                "The copy in `{}` can't become a method. {obstacle}",
                place.shown()
            ))
        })?;
        let is_reused = |it: &&Local<'a>| {
            it.is_assigned
                && it.declaration.is(Kind::VariableDeclarator)
                && region.output.as_ref().is_none_or(|output| output.declaration != it.declaration)
                && region.exit == Exit::FallsThrough
        };
        if let Some(Local { name, .. }) = region.inputs.iter().find(is_reused) {
            return Err(Declined::Harmful(format!(
                "The copies start halfway through a use of `{name}`."
            )));
        }
        Ok(Self { place: place.clone(), region })
    }

    /// What goes in and how it ends, in words that are equal for copies which agree on that.
    pub(super) fn flow(&self) -> String {
        let region = &self.region;
        let mut inputs: Vec<_> =
            region.inputs.iter().map(|it| self.place.slot_of(it.declaration)).collect();
        inputs.sort();
        let mut throws: Vec<String> = region.throws.iter().map(|it| self.meaning_of(it)).collect();
        throws.sort();
        let returned = region.result.iter().filter(|_| region.exit == Exit::Returns);
        let returned: Vec<String> = returned.map(|it| self.meaning_of(it)).collect();
        format!("{inputs:?} {:?} {returned:?} {throws:?}", region.exit)
    }

    pub(super) fn output(&self) -> Option<usize> {
        self.place.slot_of(self.region.output.as_ref()?.declaration)
    }

    /// Equal for types that are surely the same.
    pub(super) fn meaning_of(&self, written: &TypeText<'a>) -> String {
        let file = self.place.file;
        match (written.resolved(file).filter(Type::is_exact), written) {
            (None, TypeText::Written(node, dimensions)) => {
                format!("{} {dimensions} {}", node.text(), file.home.path)
            }
            (found, _) => format!("{found:?}"),
        }
    }

    /// Its region, with the inputs in the order that `pattern` has them in.
    pub(super) fn ordered_like(&self, pattern: &Self) -> Region<'a> {
        let mut region = self.region.clone();
        region.inputs.sort_by_cached_key(|input| {
            let slot = self.place.slot_of(input.declaration);
            pattern
                .region
                .inputs
                .iter()
                .position(|it| pattern.place.slot_of(it.declaration) == slot)
        });
        region
    }

    /// Whether its statements are all that its method has.
    pub(super) fn is_whole_method(&self) -> bool {
        let Region { first, last, member, .. } = self.region;
        member.is(Kind::MethodDeclaration)
            && first.parent() == member.get(Role::Body)
            && first.previous().is_none()
            && last.next().is_none()
    }
}

impl<'f, 'a> Merger<'f, 'a> {
    pub(super) fn among(places: &[Place<'f, 'a>]) -> Result<Self, Declined> {
        Self::of(places.iter().map(Copy::of).collect::<Result<_, _>>()?)
    }

    pub(super) fn of(copies: Vec<Copy<'f, 'a>>) -> Result<Self, Declined> {
        let unable = |reason: &str| Declined::Unable(reason.to_owned());
        // A copy that has no use for the result can ignore it.
        let rank = |it: &&Copy<'f, 'a>| {
            let comments = it.place.file.source().comments_in(it.region.span.clone());
            (it.output().is_some(), comments.len())
        };
        let pattern =
            copies.iter().rev().max_by_key(rank).ok_or(unable("It has no copies."))?.clone();
        let (flow, output) = (pattern.flow(), pattern.output());
        if copies
            .iter()
            .any(|it| it.flow() != flow || it.output().is_some_and(|it| Some(it) != output))
        {
            return Err(unable(
                "The copies differ in the variables or exceptions that pass in and out.",
            ));
        }
        let places: Vec<_> = copies.iter().map(|it| it.place.clone()).collect();
        let differing = differences(&places).ok_or(unable("The copies differ in too much."))?;
        let count = pattern.region.inputs.len() + differing.len();
        if count > MOST_PARAMETERS {
            return Err(Declined::Harmful(format!(
                "A shared method would need {count} parameters."
            )));
        }
        let mut merger = Self { copies, pattern, differences: Vec::new() };
        for positions in differing {
            let next = merger.difference(positions);
            merger.differences.push(next.ok_or(unable("There is no good name for what differs."))?);
        }
        Ok(merger)
    }

    fn difference(&self, positions: Vec<usize>) -> Option<Difference<'a>> {
        let Copy { place, region } = &self.pattern;
        let (file, position) = (place.file, *positions.first()?);
        let all = std::iter::once(&self.pattern).chain(&self.copies);
        let values: Vec<Node<'a>> = all.filter_map(|it| it.place.atoms().nth(position)).collect();
        let found = file.type_of(*values.first()?)?;
        let is_free = |name: &String| {
            let used = |range| {
                let mut mentions = file.mentions().within(name, range).iter();
                mentions.any(|it| !it.is_qualified() && !it.names_method())
            };
            // A name that the method uses elsewhere is no keyword.
            (file.is_free_name(name, place.first) || used(region.member.range()))
                && name.starts_with(|it: char| it.is_ascii_lowercase())
                && !used(region.span.clone())
                && self.differences.iter().all(|it| it.name != *name)
        };
        let name = names_for(file, &values, &found).into_iter().find(is_free)?;
        Some(Difference { name, written: TypeText::inferred(found)?, positions })
    }

    /// What `copy` passes for the differences.
    pub(super) fn arguments_of(&self, copy: &Copy<'f, 'a>) -> Vec<String> {
        let value = |it: &Difference<'a>| copy.place.atoms().nth(*it.positions.first()?);
        self.differences.iter().filter_map(value).map(|it| it.text().to_owned()).collect()
    }

    /// Puts the parameters into the pattern's text.
    pub(super) fn replacements(&self) -> Vec<Edit> {
        let replace = |(position, atom): (usize, Node<'a>)| {
            let difference = self.differences.iter().find(|it| it.positions.contains(&position))?;
            // In `return"a"` nothing parts the value from the word before it.
            let before = self.pattern.place.file.source().text().get(..atom.start())?;
            let gap = if before.ends_with(char::is_alphanumeric) { " " } else { "" };
            Some(Edit::replace(atom.range(), format!("{gap}{}", difference.name)))
        };
        self.pattern.place.atoms().enumerate().filter_map(replace).collect()
    }

    pub(super) fn agree_on<T: PartialEq>(&self, what: impl Fn(&Place<'f, 'a>) -> T) -> bool {
        let wanted = what(&self.pattern.place);
        self.copies.iter().all(|it| what(&it.place) == wanted)
    }
}
