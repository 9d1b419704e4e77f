//! The types that a class declares or inherits, found without resolving its other members.

use crate::java::symbols::{Flags, Name, Type};
use crate::java::syntax::{Kind, Node};
use crate::java::unit::qualify;
use crate::java::{File, Home};

impl<'a> File<'a> {
    /// `java.util.HashMap.Entry` is `java.util.Map.Entry`.
    pub(super) fn canonical(&self, dotted: &str) -> Type {
        let inherited =
            dotted.rsplit_once('.').and_then(|(outer, name)| self.member_type(outer, name));
        Type::Class(inherited.unwrap_or_else(|| dotted.into()), Vec::new())
    }

    /// For a name that the code uses as a member type of `outer`.
    pub(super) fn named_member_type(&self, outer: &str, name: &str) -> Option<Name> {
        let is_known = self.source_of(outer).is_some();
        self.member_type(outer, name).or_else(|| (!is_known).then(|| qualify(outer, name).into()))
    }

    /// The type called `name` that `class` declares or inherits. Unknown supertypes are taken to
    /// have none: otherwise even `String` would be unknown in every class that extends one.
    pub(super) fn member_type(&self, class: &str, name: &str) -> Option<Name> {
        let mut open: Vec<Name> = vec![class.into()];
        let mut next = 0;
        while let Some(owner) = open.get(next).cloned() {
            next += 1;
            let (flags, package, above) = match self.source_of(&owner) {
                Some((home, index)) => {
                    let member = home.unit.classes_by_name.get(qualify(&owner, name).as_str());
                    let member = member
                        .and_then(|at| home.unit.source.node(home.unit.classes[*at].0).parent());
                    let above = self.supertype_names(home, index).into_iter().flatten().collect();
                    (member.map(super::implied::flags_of), home.unit.package.clone(), above)
                }
                None => {
                    let Some(class) = self.project.setting.library.class(&owner) else { continue };
                    let member = class.member_types.iter().find(|(it, _)| **it == *name);
                    let above =
                        class.supertypes.iter().filter_map(|it| it.class_name().map(Name::from));
                    (
                        member.map(|(_, flags)| *flags),
                        class.package.clone(),
                        above.collect::<Vec<_>>(),
                    )
                }
            };
            match flags {
                Some(flags) if next == 1 || self.inherits(flags, &package) => {
                    return Some(qualify(&owner, name).into());
                }
                Some(_) => {}
                None => above
                    .into_iter()
                    .for_each(|it| open.extend((!open.contains(&it)).then_some(it))),
            }
        }
        None
    }

    /// Whether a class of this file would inherit such a member from `package`.
    pub(super) fn inherits(&self, flags: Flags, package: &str) -> bool {
        flags.has(Flags::PUBLIC | Flags::PROTECTED)
            || (!flags.has(Flags::PRIVATE) && *package == *self.unit.package)
    }

    /// Of the written supertypes, each `None` if it could not be resolved.
    fn supertype_names(&self, home: &'a Home, index: usize) -> Vec<Option<Name>> {
        let cell = &home.classes[index].supertypes;
        if cell.get().is_none() {
            let body = home.unit.source.node(home.unit.classes[index].0);
            let found = self.visit(home, |file| {
                let raw = |it: Node<'a>| {
                    it.of(Kind::GenericType).and_then(Node::first_part).unwrap_or(it)
                };
                let name = |it| file.resolve(raw(it))?.class_name().map(Name::from);
                Some(super::classes::written_supertypes(body).map(name).collect())
            });
            cell.get_or_init(|| found.unwrap_or_default());
        }
        cell.get().cloned().unwrap_or_default()
    }
}
