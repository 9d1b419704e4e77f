//! The Java expression that is bound to a placeholder.

use super::cells::{Cell, Content};
use super::draft::Draft;
use super::entities;
use super::holes::Hole;
use super::quoting;
use super::reading::Query;
use super::reasons::{ATTRIBUTE, OWN_QUOTES};
use super::sink::Api;
use crate::java::File;
use crate::java::symbols::{Primitive, Type};
use crate::java::syntax::{Kind, Node, Precedence, Role};
use crate::scan::rule::Declined;

#[derive(Clone)]
pub(super) struct Value {
    pub code: String,
    /// The type of `code`: `String`, `int` or `long`.
    pub written_type: &'static str,
    /// The class of the number that the text stands for.
    pub number: Option<&'static str>,
    may_be_null: bool,
}

const DECIMAL: &str = "java.math.BigDecimal";

impl Value {
    pub(super) fn of<'a>(
        draft: &mut Draft<'_, 'a>,
        query: &Query<'a>,
        hole: &Hole,
        api: Api,
    ) -> Result<Self, Declined> {
        let file = draft.file;
        let cells = &query.cells[hole.cells.clone()];
        let cells = if hole.is_quoted { &cells[1..cells.len() - 1] } else { cells };
        cells.iter().filter_map(Cell::value).try_for_each(|it| quoting::check(file, it, 0))?;
        let only = if let [only] = cells { only.value().map(Node::bare) } else { None };
        if let Some(only) = only
            && let Some(primitive @ (Primitive::Int | Primitive::Long)) = file.primitive_type(only)
        {
            return Ok(Self {
                code: only.text().to_owned(),
                written_type: primitive.keyword(),
                number: None,
                may_be_null: false,
            });
        }
        let number = number_for(file, query, hole, api)?;
        let code = match only {
            Some(only) if is_string(file, only) => only.text().to_owned(),
            // A generic method's result would select `valueOf(char[])`.
            Some(only)
                if only.is(Kind::MethodInvocation)
                    || file.type_of(only).is_none_or(|it| it.element().is_some()) =>
            {
                format!("{}.toString({})", draft.class("java.util.Objects"), only.text())
            }
            Some(only) => format!("String.valueOf({})", only.text()),
            None => joined(file, cells),
        };
        let may_be_null = only.is_some_and(|it| is_string(file, it) && !is_tested_for_null(it));
        let shown = only.map_or(code.as_str(), Node::text);
        if number.is_some() {
            draft.caution(format!(
                "`{shown}` is bound as a number. Any other text is now an error."
            ));
        } else if may_be_null {
            draft.caution("A null value is now SQL's NULL. It used to be the text `null`.");
        }
        if number.is_none()
            && api != Api::Entities
            && ends_in(&hole.column, "id date time at on uuid")
        {
            draft.caution(format!(
                "`{shown}` is bound as text. If `{}` has another type, a strict database such as PostgreSQL wants the value converted.",
                hole.column
            ));
        }
        if hole.is_whole_list {
            draft.caution(format!(
                "`{shown}` is bound as one item. Check that no caller joins several into it."
            ));
        }
        if hole.is_pattern {
            draft.caution("`%` and `_` in the value are still wildcards to `LIKE`.");
        }
        Ok(Self { code, written_type: "String", number, may_be_null })
    }

    /// A call of a `PreparedStatement`. The driver converts a whole number, so a failure stays its own.
    pub(super) fn setter(&self, draft: &mut Draft<'_, '_>, index: usize) -> String {
        let code = &self.code;
        match (self.number, self.written_type) {
            // `setObject` with `Types.DECIMAL` may round to a whole number.
            (Some(DECIMAL), _) => format!("setBigDecimal({index}, {})", self.object(draft)),
            (Some(_), _) => {
                format!("setObject({index}, {code}, {}.BIGINT)", draft.class("java.sql.Types"))
            }
            (None, "int") => format!("setInt({index}, {code})"),
            (None, "long") => format!("setLong({index}, {code})"),
            (None, _) => format!("setString({index}, {code})"),
        }
    }

    /// For a library that goes by the value's class.
    pub(super) fn object(&self, draft: &mut Draft<'_, '_>) -> String {
        let code = &self.code;
        let Some(class) = self.number else { return code.clone() };
        let name = draft.class(class);
        let converted = if class == DECIMAL {
            format!("new {name}({code})")
        } else {
            format!("{name}.valueOf({code})")
        };
        let is_name = code.chars().all(|it| it.is_alphanumeric() || it == '_');
        if is_name && self.may_be_null {
            format!("{code} == null ? null : {converted}")
        } else {
            converted
        }
    }
}

fn number_for<'a>(
    file: &File<'a>,
    query: &Query<'a>,
    hole: &Hole,
    api: Api,
) -> Result<Option<&'static str>, Declined> {
    if api == Api::Entities {
        const NUMBERS: [&str; 6] = [
            "java.lang.Long",
            "java.lang.Integer",
            "java.lang.Short",
            "java.lang.Double",
            "java.lang.Float",
            DECIMAL,
        ];
        return match entities::attribute_type(file, &query.text(), &hole.column)
            .as_ref()
            .map(Type::boxed)
        {
            _ if hole.is_pattern => Ok(None),
            Some(text) if text.is_string() => hole.is_quoted.then_some(None).ok_or(OWN_QUOTES),
            Some(other) => NUMBERS.into_iter().find(|it| other.is(it)).map(Some).ok_or(ATTRIBUTE),
            None => hole.is_quoted.then_some(None).ok_or(ATTRIBUTE),
        };
    }
    if hole.is_quoted {
        Ok(None)
    } else if ends_in(
        &hole.column,
        "name username title email login password text description city",
    ) {
        Err(OWN_QUOTES)
    } else if ends_in(&hole.column, "id userid no number count year limit offset") {
        Ok(Some("java.lang.Long"))
    } else {
        Ok(Some(DECIMAL))
    }
}

/// Whether the last word of a name such as `o.user_id` or `userId` is in `words`.
fn ends_in(name: &str, words: &str) -> bool {
    let last = name.trim_matches(['"', '`']).rsplit(['.', '_']).next().unwrap_or(name);
    let has_humps = last.contains(char::is_lowercase);
    let hump = last.rfind(char::is_uppercase).filter(|_| has_humps).unwrap_or(0);
    words.split(' ').any(|it| it.eq_ignore_ascii_case(&last[hump..]))
}

fn is_string<'a>(file: &File<'a>, value: Node<'a>) -> bool {
    match file.type_of(value) {
        Some(known) => known.is_string(),
        None => {
            value.is(Kind::MethodInvocation)
                && matches!(
                    value.name(),
                    Some("getParameter" | "getHeader" | "getString" | "toString" | "trim")
                )
        }
    }
}

/// The text between a literal's quotes, as a concatenation.
fn joined<'a>(file: &File<'a>, cells: &[Cell<'a>]) -> String {
    let mut operands = Vec::new();
    for run in cells.chunk_by(|a, b| a.char().is_some() && b.char().is_some()) {
        operands.push(match run[0].content {
            Content::Value(value) if value.precedence() <= Precedence::Additive => {
                format!("({})", value.text())
            }
            Content::Value(value) => value.text().to_owned(),
            _ => {
                let text = run.iter().filter_map(Cell::char).collect::<String>().replace("''", "'");
                let escapes = [("\"", "\\\""), ("\n", "\\n"), ("\r", "\\r"), ("\t", "\\t")];
                format!(
                    "\"{}\"",
                    escapes.iter().fold(text, |text, (from, to)| text.replace(from, to))
                )
            }
        });
    }
    if !cells.iter().take(2).any(|it| it.value().is_none_or(|value| is_string(file, value))) {
        operands.insert(0, "\"\"".to_owned());
    }
    operands.join(" + ")
}

fn is_tested_for_null(value: Node<'_>) -> bool {
    let test = format!("{} != null", value.text());
    value.ancestors().filter(|it| it.role() == Some(Role::Consequence)).any(|branch| {
        branch.previous().is_some_and(|it| it.text().contains(&test) && !it.text().contains("||"))
    })
}
