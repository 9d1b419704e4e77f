//! Finds the attribute that a path in JPQL names, among the project's classes.

use crate::java::File;
use crate::java::symbols::Type;

const MOST_SUPERCLASSES: usize = 16;

/// Of a path such as `u.address.city`, where `query` says `FROM User u`.
pub(super) fn attribute_type(file: &File<'_>, query: &str, path: &str) -> Option<Type> {
    let words = query.split(|it: char| it.is_whitespace() || ",()".contains(it));
    let words: Vec<&str> =
        words.filter(|it| !it.is_empty() && !it.eq_ignore_ascii_case("as")).collect();
    let mut steps = path.split('.').peekable();
    let is_source =
        |word: &str| ["from", "update", "join"].iter().any(|it| it.eq_ignore_ascii_case(word));
    let entity = if path.contains('.') {
        let alias = steps.next()?;
        words.windows(3).find(|it| is_source(it[0]) && it[2] == alias)?[1]
    } else {
        words.windows(2).find(|it| is_source(it[0]))?[1]
    };
    let simple = entity.rsplit('.').next()?;
    let wanted = format!("{simple}.java");
    let mut homes =
        file.project.homes().iter().filter(|it| it.path.rsplit('/').next() == Some(&wanted));
    let package = &homes.next().filter(|_| homes.next().is_none())?.unit.package;
    let class = if package.is_empty() { simple.to_owned() } else { format!("{package}.{simple}") };
    steps.try_fold(Type::named(&class), |owner, name| {
        let lineage = std::iter::successors(file.class(owner.class_name()?), |class| {
            file.class(class.supertypes.first()?.class_name()?)
        });
        lineage.take(MOST_SUPERCLASSES).find_map(|class| {
            class.fields.iter().find(|it| *it.name == *name).map(|it| it.declared_type.clone())
        })
    })
}
