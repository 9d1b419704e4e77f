//! Drops from a test class whatever its tests don't need.

use super::member::{Member, Part};
use super::outline::{Annotation, Outline};

pub(super) fn keep(outline: &mut Outline, wanted: impl Fn(&Member) -> bool) {
    let members = &outline.members;
    let is_root = |it: &Member| if it.part == Part::Test { wanted(it) } else { it.reaches_out };
    let mut needed =
        closure(members, (0..members.len()).filter(|at| is_root(&members[*at]))).into_iter();
    let first_is_spaced = members.first().is_some_and(|it| it.is_spaced);
    let mut gap = false;
    outline.members.retain_mut(|member| {
        let stays = needed.next().unwrap_or(true);
        member.is_spaced |= gap;
        gap = member.is_spaced && !stays;
        stays
    });
    if let Some(first) = outline.members.first_mut() {
        first.is_spaced = first_is_spaced;
    }
    if !outline.members.iter().any(needs_mockito) {
        outline.annotations.retain(|it| !it.starts_mockito());
    }

    let mut imports = std::mem::take(&mut outline.imports);
    let mut gap = false;
    imports.retain_mut(|line| {
        let stays = line.import.single().is_none_or(|(_, name)| outline.uses(name));
        line.is_spaced |= gap;
        gap = line.is_spaced && !stays;
        stays
    });
    outline.imports = imports;
}

/// For each member, whether one of `roots` needs it.
pub(super) fn closure(members: &[Member], roots: impl Iterator<Item = usize>) -> Vec<bool> {
    let mut needed = vec![false; members.len()];
    let mut open: Vec<usize> = roots.collect();
    while let Some(at) = open.pop() {
        if !std::mem::replace(&mut needed[at], true) {
            open.extend((0..members.len()).filter(|it| needs(&members[at], &members[*it])));
        }
    }
    needed
}

fn needs(one: &Member, other: &Member) -> bool {
    let names = |user: &Member, it: &Member| it.names.iter().any(|name| user.uses.contains(name));
    let prepares = other.part.runs_by_itself()
        && (one.part.is_field() || one.part == Part::Helper)
        && names(other, one);
    other.part != Part::Test
        && (names(one, other)
            || prepares
            || (one.part == Part::Injected && other.part == Part::Mock)
            || (one.part.is_mockito_field() && other.opens_mocks()))
}

/// Parameters can be mocks too.
pub(super) fn needs_mockito(member: &Member) -> bool {
    member.part.is_mockito_field() || member.uses.contains("Mock")
}

impl Annotation {
    pub(super) fn starts_mockito(&self) -> bool {
        let is_alone = self.text.matches(".class").count() < 2;
        is_alone && self.uses.iter().any(|name| name.starts_with("Mockito"))
    }
}
