//! Why a query is left as it is.

use crate::scan::rule::Declined;

macro_rules! reasons {
    ($($name:ident: $text:literal,)*) => {
        $(pub(super) const $name: Declined = Declined::unsure($text);)*
    };
}

reasons! {
    WHOLE: "The whole statement comes from elsewhere, so there is no value here to bind. Build it \
        with placeholders where it is written, and pass the values along.",
    IDENTIFIER: "The outside text is a name or a clause, and a placeholder can only stand for a \
        value. Choose it from a fixed list.",
    ORDERING: "The outside text says how to sort or group, and a placeholder there would sort by a \
        constant. Choose the column and the direction from a fixed list.",
    PROCEDURE: "The outside text names the procedure, and a placeholder can only stand for an \
        argument. Choose the procedure from a fixed list.",
    COMMENT: "The outside text is in a comment, where no placeholder works. Take it out of the query.",
    LIST: "The outside text may be a list of values, and a placeholder stands for one. Split it, and \
        write a placeholder for each item.",
    OWN_QUOTES: "The outside text must bring its own quotes, which would become part of a bound value. \
        Pass the plain value, and bind that.",
    ESCAPED: "The value is escaped by hand, and the escapes would become part of a bound value. Remove \
        the escaping, and bind the plain value.",
    TYPED_LITERAL: "The outside text is in a literal that a placeholder can't replace, such as an \
        interval or one with a backslash. Convert the value in Java, and bind the result.",
    NO_PARAMETERS: "Most databases take no parameters in this kind of statement, or in several at once. \
        Check the text against a fixed list or a strict pattern.",
    UNBALANCED: "A quote or a comment in the query is not closed on every path, so it is unclear what is \
        a value. Keep each value and its quotes together, or bind it by hand.",
    SHARED_TEXT: "The quotes around the value are in a constant that other code may use. Put a \
        placeholder in that constant, and bind the value wherever it is used.",
    TANGLED: "The query is put together in a way that leaves the number or the order of its values \
        unclear. Collect each value in a list where its placeholder is added, and bind the list.",
    REUSED: "Other code uses the query's text too, and would get placeholders without their values. \
        Bind the values in each place that runs it.",
    MIXED: "The query already has parameters, and it is unclear how new ones would be numbered among \
        them. Bind this value in the same way as those.",
    ATTRIBUTE: "JPA wants a value of the attribute's own type, which is not text or is not known here. \
        Convert the value, and pass it to `setParameter`.",
    NO_ROOM: "The call is part of a larger expression, which leaves no place to bind values. Give it a \
        statement of its own, and scan again.",
    STATEMENT_SHARED: "Other code may read this statement's results or run its batch, and would miss a \
        prepared statement's. Prepare the query where the statement is created.",
    LOSES_COMMENT: "A patch would lose a comment inside the query. Move the comment, and scan again.",
    UNKNOWN_API: "Burnish doesn't know how this call takes parameters. Put a placeholder in the query, \
        and pass the value separately.",
}
