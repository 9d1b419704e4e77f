//! Makes a region's names mean the same in the class that it moves to.

use std::collections::BTreeMap;

use super::{Mention, Mentioned, Obstacle, Region, TypeText};
use crate::java::Meaning;
use crate::java::symbols::{Bound, Flags, Type};
use crate::restructure::prelude::{Edit, File, Kind, Node};

#[derive(Clone, Copy)]
pub(in crate::restructure) enum Destination<'d, 'a> {
    /// The class that the region is in.
    Own,
    /// The class with this body, in any file.
    Class(&'d File<'a>, Node<'a>),
    /// A top-level class yet to be written, by qualified name, in the layout of the region's file.
    New(&'d str),
}

pub(super) struct Speller<'s, 'a> {
    region: &'s Region<'a>,
    file: &'s File<'a>,
    destination: Destination<'s, 'a>,
    /// The qualified names that simple ones have come to stand for.
    taken: BTreeMap<String, String>,
    pub imports: Vec<String>,
}

impl<'s, 'a> Speller<'s, 'a> {
    pub(super) fn new(
        region: &'s Region<'a>,
        file: &'s File<'a>,
        destination: Destination<'s, 'a>,
    ) -> Self {
        let mut taken = BTreeMap::new();
        if let Destination::New(name) = destination {
            taken.insert(split(name).1.to_owned(), name.to_owned());
        }
        Self { region, file, destination, taken, imports: Vec::new() }
    }

    pub(super) fn type_text(&mut self, text: &TypeText<'a>) -> Result<String, Obstacle> {
        match text {
            TypeText::Written(node, dimensions) => {
                Ok(self.code(*node)? + &"[]".repeat(*dimensions))
            }
            TypeText::Inferred(found) => self.spell(found),
        }
    }

    /// A type, a type parameter or an annotation.
    pub(super) fn code(&mut self, node: Node<'a>) -> Result<String, Obstacle> {
        let edits = self.edits(node.descendants())?;
        Ok(super::method::edited(self.file.source(), node.range(), edits))
    }

    /// What `nodes` need in order to compile at the destination.
    pub(super) fn edits(
        &mut self,
        nodes: impl Iterator<Item = Node<'a>>,
    ) -> Result<Vec<Edit>, Obstacle> {
        let mut edits = Vec::new();
        if matches!(self.destination, Destination::Own) {
            return Ok(edits);
        }
        for node in nodes {
            self.check_member_access(node)?;
            let Some(mention) = self.region.mention(self.file, node) else { continue };
            let text = self.respell(&mention)?;
            if text != mention.node.text() {
                edits.push(Edit::replace(mention.node.range(), text));
            }
        }
        Ok(edits)
    }

    fn respell(&mut self, mention: &Mention<'a>) -> Result<String, Obstacle> {
        let name = mention.node.text();
        let owner = match &mention.what {
            Mentioned::Unknown => return Err(format!("It is unclear what `{name}` means.")),
            _ if mention.needs_this(self.file) => None,
            Mentioned::Type(named) => return self.spell(named),
            Mentioned::Field(field) => Some(&field.owner),
            Mentioned::Method(method) => Some(&method.owner),
            Mentioned::This => None,
        };
        let owner = owner.ok_or_else(|| format!("`{name}` needs the object that it runs on."))?;
        Ok(format!("{}.{name}", self.class(owner)?))
    }

    fn check_member_access(&self, node: Node<'a>) -> Result<(), Obstacle> {
        let check = |flags, owner: &str, name: &str| match self.can_see(flags, owner) {
            true => Ok(()),
            false => Err(format!("`{name}` can't be reached from the other class.")),
        };
        let name = node.name().unwrap_or("new");
        match (node.kind(), self.file.meaning(node)) {
            (_, Some(Meaning::Field(field, _))) => check(field.flags, &field.owner, &field.name),
            (
                Kind::MethodInvocation | Kind::ObjectCreationExpression | Kind::MethodReference,
                _,
            ) => {
                let methods = match self.file.call(node).filter(|_| !node.is(Kind::MethodReference))
                {
                    Some(call) => vec![call.method.clone()],
                    None => {
                        let all = self.file.candidates(node).into_iter().flat_map(|it| it.found);
                        all.map(|it| it.method).collect()
                    }
                };
                methods.iter().try_for_each(|it| check(it.flags, &it.owner, name))
            }
            _ => Ok(()),
        }
    }

    /// `owner` is the class that has these flags, or whose member has.
    fn can_see(&self, flags: Flags, owner: &str) -> bool {
        let Some(class) = self.file.class(owner).filter(|_| !owner.contains('#')) else {
            return true;
        };
        let (file, package) = match self.destination {
            Destination::Own => return true,
            Destination::Class(file, _) => (Some(file), &*file.unit.package),
            Destination::New(name) => (None, split(name).0),
        };
        match flags.has(Flags::PRIVATE) {
            true => file.is_some_and(|it| it.declaration(class.origin).is_some()),
            false => flags.has(Flags::PUBLIC) || *class.package == *package,
        }
    }

    fn spell(&mut self, wanted: &Type) -> Result<String, Obstacle> {
        Ok(match wanted {
            Type::Primitive(_) => wanted.to_string(),
            Type::Variable(it) if it.owner.ends_with("()") => wanted.to_string(),
            Type::Variable(_) if matches!(self.destination, Destination::Own) => wanted.to_string(),
            Type::Array(element) => self.spell(element)? + "[]",
            Type::Wildcard(Bound::Extends, bound) if bound.is(Type::OBJECT) => "?".to_owned(),
            Type::Wildcard(Bound::Extends, bound) => format!("? extends {}", self.spell(bound)?),
            Type::Wildcard(Bound::Super, bound) => format!("? super {}", self.spell(bound)?),
            Type::Class(name, arguments) if arguments.is_empty() => self.class(name)?,
            Type::Class(name, arguments) => {
                let arguments: Result<Vec<_>, _> =
                    arguments.iter().map(|it| self.spell(it)).collect();
                format!("{}<{}>", self.class(name)?, arguments?.join(", "))
            }
            _ => return Err(format!("The type `{wanted}` can't be written there.")),
        })
    }

    fn class(&mut self, name: &str) -> Result<String, Obstacle> {
        let (outer, simple) = split(name);
        let place = match self.destination {
            Destination::Own => Some((self.file, self.region.member)),
            Destination::Class(file, body) => Some((file, body.children().next().unwrap_or(body))),
            Destination::New(_) => None,
        };
        // A name that no file spells can only be looked up once it lives as long as they do.
        let lasting = place.and_then(|(file, _)| {
            let written =
                [file, self.file].into_iter().find_map(|it| it.mentions().in_code(simple).first());
            let mut imported = file.unit.imports.iter().filter_map(|(_, it)| Some(it.single()?.1));
            written.map(|it| it.text()).or_else(|| imported.find(|it| *it == simple))
        });
        let found = place.zip(lasting).and_then(|((file, at), it)| file.type_named(it, at));
        if found.as_ref().is_some_and(|it| it.is(name)) {
            return Ok(simple.to_owned());
        }
        let class = self.file.class(name);
        let is_hidden = class.as_ref().is_some_and(|it| match self.destination {
            Destination::Own => {
                !it.flags.has(Flags::PUBLIC) && it.package != self.file.unit.package
            }
            _ => !self.can_see(it.flags, name),
        });
        if is_hidden {
            return Err(format!("The class `{simple}` can't be reached from there."));
        }
        if class.is_some_and(|it| *it.package != *outer) {
            return Ok(format!("{}.{simple}", self.class(outer)?));
        }
        let is_used =
            found.is_some() || place.is_some_and(|(file, _)| file.mentions().has_simple(simple));
        if is_used || self.taken.entry(simple.to_owned()).or_insert_with(|| name.to_owned()) != name
        {
            return Ok(name.to_owned());
        }
        let is_at_hand = matches!(outer, "" | "java.lang")
            || matches!(self.destination, Destination::New(it) if split(it).0 == outer);
        if !is_at_hand && !self.imports.iter().any(|it| it == name) {
            self.imports.push(name.to_owned());
        }
        Ok(simple.to_owned())
    }
}

fn split(qualified: &str) -> (&str, &str) {
    qualified.rsplit_once('.').unwrap_or(("", qualified))
}
