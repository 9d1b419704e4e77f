//! The JDK's classes, from the table that `scripts/JdkTypes.java` writes.
//!
//! Its first line is the newest release. Each other line is a class, with a tab before each member:
//!
//! ```text
//! class:   canonical-name length-of-package flags[:since] [kind-letter signature]
//! member:  name flags[:since] [signature [=constant]]
//! ```
//!
//! Flags are hexadecimal. A class without a signature is known by name only, and a member without
//! one is a type. In a signature `L/List;` is in the class's own package and `LString;` in
//! `java.lang`. A floating constant is given by its bits, and in a string `\0020` is a code unit.

use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{Member, Outline, integer_constant, outer_variables};
use crate::java::symbols::{Class, ClassKind, Constant, Flags, Name, Origin};

/// The oldest release in the table. A type that it has may be older still.
pub(crate) const OLDEST_LISTED: u16 = 8;

struct Table {
    newest: u16,
    classes: FxHashMap<&'static str, Entry>,
    packages: FxHashSet<&'static str>,
}

struct Entry {
    package: &'static str,
    flags: Flags,
    since: u16,
    /// The rest of its line, which is parsed when it is first asked for.
    body: &'static str,
    class: OnceLock<Option<Arc<Class>>>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut lines = include_str!("jdk_table.txt").lines();
    let newest = lines.next().and_then(|line| line.parse().ok()).unwrap_or(OLDEST_LISTED);
    let classes: FxHashMap<_, _> = lines.filter_map(entry).collect();
    let packages = classes.values().map(|entry| entry.package).collect();
    Table { newest, classes, packages }
});

pub(super) fn class(name: &str) -> Option<&'static Arc<Class>> {
    let entry = TABLE.classes.get(name)?;
    entry.class.get_or_init(|| entry.parse(name).map(Arc::new)).as_ref()
}

pub(super) fn has_class(name: &str) -> bool {
    TABLE.classes.contains_key(name)
}

pub(super) fn has_package(package: &str) -> bool {
    TABLE.packages.contains(package)
}

/// Whether `package` has a type called `name`, for code at `level`. That code may be built by a
/// newer JDK, so a type which came later, or has gone since, may or may not be there.
pub(super) fn declares(package: &str, name: &str, level: u16) -> Option<bool> {
    has_package(package).then_some(())?;
    match TABLE.classes.get(&*[package, name].join(".")).filter(|it| it.flags.has(Flags::PUBLIC)) {
        Some(entry) => (entry.since <= level.max(OLDEST_LISTED)).then_some(true),
        None => (level <= TABLE.newest).then_some(false),
    }
}

fn entry(line: &'static str) -> Option<(&'static str, Entry)> {
    let mut words = line.splitn(4, ' ');
    let name = words.next()?;
    let package = name.get(..words.next()?.parse().ok()?)?;
    let (flags, since) = flags_and_since(words.next()?, OLDEST_LISTED)?;
    let body = words.next().unwrap_or_default();
    Some((name, Entry { package, flags, since, body, class: OnceLock::new() }))
}

fn flags_and_since(word: &str, usual: u16) -> Option<(Flags, u16)> {
    let (flags, since) = match word.split_once(':') {
        Some((flags, since)) => (flags, since.parse().ok()?),
        None => (word, usual),
    };
    Some((Flags(u16::from_str_radix(flags, 16).ok()?), since))
}

impl Entry {
    fn parse(&self, name: &str) -> Option<Class> {
        let canonical = |binary: &str| {
            let dotted = binary.replace(['/', '$'], ".");
            Some(Name::from(match binary.find('/') {
                None => format!("java.lang.{dotted}"),
                Some(0) => format!("{}{dotted}", self.package),
                Some(_) => dotted,
            }))
        };
        let outline = self.outline(name)?;
        let outer = outer_variables(&outline, &class);
        outline.resolve(&canonical, &outer)
    }

    fn outline(&self, name: &str) -> Option<Outline> {
        let mut parts = self.body.split('\t');
        let (letter, signature) = parts.next()?.split_at_checked(1)?;
        let mut outline = Outline {
            name: name.into(),
            package: self.package.into(),
            kind: match letter {
                "I" => ClassKind::Interface,
                "E" => ClassKind::Enum,
                "R" => ClassKind::Record,
                "A" => ClassKind::Annotation,
                _ => ClassKind::Class,
            },
            flags: self.flags,
            signature: signature.to_owned(),
            fields: Vec::new(),
            methods: Vec::new(),
            member_types: Vec::new(),
            origin: Origin::Jdk { since: self.since },
        };
        for part in parts {
            let mut words = part.split(' ');
            let name = words.next()?.into();
            let (flags, since) = flags_and_since(words.next()?, self.since)?;
            let Some(signature) = words.next() else {
                outline.member_types.push((name, flags));
                continue;
            };
            let constant = words.next().and_then(|it| constant(signature, it.strip_prefix('=')?));
            let members =
                if signature.contains('(') { &mut outline.methods } else { &mut outline.fields };
            let (signature, origin) = (signature.to_owned(), Origin::Jdk { since });
            members.push(Member { name, flags, signature, arity: None, constant, origin });
        }
        Some(outline)
    }
}

fn constant(signature: &str, text: &str) -> Option<Constant> {
    Some(match signature {
        "J" => Constant::Long(text.parse().ok()?),
        "F" => Constant::Float(f32::from_bits(text.parse::<i32>().ok()?.cast_unsigned())),
        "D" => Constant::Double(f64::from_bits(text.parse::<i64>().ok()?.cast_unsigned())),
        "Z" | "B" | "S" | "C" | "I" => integer_constant(signature, text.parse().ok()?)?,
        _ => {
            let mut parts = text.split('\\');
            let mut units: Vec<u16> = parts.next()?.encode_utf16().collect();
            for part in parts {
                let (escape, plain) = part.split_at_checked(4)?;
                units.push(u16::from_str_radix(escape, 16).ok()?);
                units.extend(plain.encode_utf16());
            }
            Constant::String(units)
        }
    })
}

#[cfg(test)]
mod tests;
