//! Spells types and static methods, and collects the imports that this takes.

use std::collections::{BTreeMap, BTreeSet};

use crate::coverage::conventions::ClassPath;
use crate::coverage::draft::Place;
use crate::finding::Snapshot;
use crate::java::Import;
use crate::java::symbols::Primitive;

const RESERVED: &str = "_ abstract assert boolean break byte case catch char class const continue \
    default do double else enum extends false final finally float for goto if implements import \
    instanceof int interface long native new null package private protected public return short \
    static strictfp super switch synchronized this throw throws transient true try void volatile while";

pub(super) struct Imports<'a> {
    class_path: &'a ClassPath,
    pub package: &'a str,
    /// The simple names of the package's own classes.
    neighbours: BTreeSet<&'a str>,
    /// The package that each simple name is taken from.
    types: BTreeMap<String, String>,
    statics: BTreeSet<String>,
}

impl<'a> Imports<'a> {
    pub(super) fn new(place: &'a Place, class_path: &'a ClassPath, sources: &'a Snapshot) -> Self {
        let (package, own) = place.class.rsplit_once('.').unwrap_or(("", &place.class));
        let folder = format!("/{}", package.replace('.', "/"));
        let files = sources.paths().filter_map(|path| path.strip_suffix(".java")?.rsplit_once('/'));
        let beside = files.filter(|(parent, _)| format!("/{parent}").ends_with(&folder));
        let neighbours = beside.map(|(_, name)| name).chain([own]).collect();
        Self { class_path, package, neighbours, types: BTreeMap::new(), statics: BTreeSet::new() }
    }

    /// `None` if source code can't name it.
    pub(super) fn ty(&mut self, ty: &str) -> Option<String> {
        let mut text = String::new();
        for piece in ty.split_inclusive(is_sign) {
            let word = piece.trim_end_matches(is_sign);
            match word {
                "extends" | "super" => text.extend([" ", word, " "]),
                _ if word.is_empty() || word == "void" || is_primitive(word) => text.push_str(word),
                _ => text.push_str(&self.class(word)?),
            }
            text.push_str(&piece[word.len()..].replace(' ', "").replace(',', ", "));
        }
        Some(text).filter(|it| !it.is_empty())
    }

    fn class(&mut self, binary: &str) -> Option<String> {
        let is_one_name = self.class_path.class(binary).is_some_and(|it| *it.name == *binary);
        let (package, name) = binary.rsplit_once('.').unwrap_or(("", binary));
        let name = if is_one_name { name.to_owned() } else { name.replace('$', ".") };
        let spelled = |name: &str| {
            Some(name.split('.').map(identifier).collect::<Option<Vec<_>>>()?.join("."))
        };
        let (outer, short) = (name.split('.').next()?, spelled(&name)?);
        if package == self.package {
            let is_free =
                self.types.entry(outer.to_owned()).or_insert(package.to_owned()) == package;
            return if is_free {
                Some(short)
            } else {
                Some(format!("{}.{short}", spelled(package)?))
            };
        }
        let long = format!("{}.{short}", spelled(package)?);
        let is_neighbour = self.neighbours.contains(outer)
            || self.class_path.has(format!("{}.{outer}", self.package).trim_start_matches('.'));
        let is_free = !is_neighbour
            && long.is_ascii()
            && !long.contains('\\')
            && self.types.entry(outer.to_owned()).or_insert(package.to_owned()) == package;
        Some(if is_free { short } else { long })
    }

    pub(super) fn add_static(&mut self, class: &str, method: &str) {
        self.statics.insert(format!("{class}.{method}"));
    }

    pub(super) fn all(&self) -> Vec<Import> {
        let foreign =
            self.types.iter().filter(|(_, from)| *from != self.package && *from != "java.lang");
        let types = foreign.map(|(name, package)| (format!("{package}.{name}"), false));
        let all = types.chain(self.statics.iter().map(|name| (name.clone(), true)));
        all.map(|(name, is_static)| Import {
            name,
            is_static,
            is_wildcard: false,
            is_module: false,
        })
        .collect()
    }
}

fn is_sign(letter: char) -> bool {
    "<>,[]? ".contains(letter)
}

/// The classes that a type mentions, each with whether type arguments follow it.
pub(super) fn classes(ty: &str) -> impl Iterator<Item = (&str, bool)> {
    ty.split_inclusive(is_sign).map(|it| (it.trim_end_matches(is_sign), it.ends_with('<')))
}

/// In ASCII. `None` if it is none.
pub(super) fn identifier(name: &str) -> Option<String> {
    let is_letter = |it: char| it.is_alphabetic() || it == '_' || it == '$';
    let is_valid = name.starts_with(is_letter)
        && name.chars().all(|it| is_letter(it) || it.is_ascii_digit())
        && !RESERVED.split(' ').any(|word| word == name);
    let spell = |unit: u16| match u8::try_from(unit) {
        Ok(letter @ ..0x80) => char::from(letter).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    is_valid.then(|| name.encode_utf16().map(spell).collect())
}

pub(super) fn erased(ty: &str) -> String {
    match (ty.split_once('<'), ty.rsplit_once('>')) {
        (Some((class, _)), Some((_, dimensions))) => format!("{class}{dimensions}"),
        _ => ty.to_owned(),
    }
}

/// Without its package, outer classes and type arguments.
pub(super) fn simple_name(ty: &str) -> &str {
    ty.split(['<', '[']).next().unwrap_or(ty).rsplit(['.', '$']).next().unwrap_or(ty)
}

pub(super) fn is_primitive(ty: &str) -> bool {
    Primitive::named(ty).is_some()
}

pub(super) fn boxed(ty: &str) -> &str {
    Primitive::named(ty).map_or(ty, |it| it.wrapper())
}

pub(super) fn unboxed(ty: &str) -> &str {
    let primitives = ["boolean", "byte", "short", "char", "int", "long", "float", "double"];
    primitives.into_iter().find(|it| boxed(it) == ty).unwrap_or(ty)
}
