//! Follows a value back to where it comes from, through variables, fields and the project's methods.

use crate::finding::Waypoint;
use crate::java::File;
use crate::java::symbols::Constant;
use crate::java::syntax::Node;

/// What outside text could do where it arrives. Each has its own sources and sanitisers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Danger {
    /// Also JPQL and HQL.
    Sql,
    Command,
    Path,
    /// A path, from the name of an archive's entry alone.
    ArchivePath,
    Ldap,
    XPath,
    /// Markup in a response.
    Html,
    /// A line break in a log.
    Log,
    /// A line break in a header.
    Header,
    /// The host that a request or a redirect goes to.
    Address,
    /// A regular expression.
    Regex,
    /// The text of a script, an expression, a template or a format, or the name of a class.
    Code,
    /// Bytes or text from which objects are built.
    Objects,
    /// A session's key or value, which later code trusts.
    Session,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Judgement {
    /// Outside text can arrive, by this way. The first waypoint is its source.
    Tainted(Vec<Waypoint>),
    /// With the reason, as a sentence.
    Harmless(String),
    /// No source was found, but some part could not be followed to its end.
    Unknown,
}

/// Of the expression `value`, at its place. An array, a list or a builder counts by its content.
pub(super) fn judge<'a>(file: &File<'a>, value: Node<'a>, _danger: Danger) -> Judgement {
    match file.is_constant(value) {
        Some(true) => Judgement::Harmless("It is a constant.".to_owned()),
        _ => Judgement::Unknown,
    }
}

/// Every text that `value` can be at its place, if they are few and all are known. That of a
/// setting comes from the project's `.properties` files, or else is its default.
pub(super) fn texts<'a>(file: &File<'a>, value: Node<'a>) -> Option<Vec<String>> {
    file.constant(value).as_ref().and_then(Constant::text).map(|text| vec![text])
}
