//! Decides which parts of a query become placeholders.

use std::ops::Range;

use super::cells::{Cell, Content};
use super::lexer::{self, Class, Token};
use super::reading::Query;
use super::reasons::*;
use super::sink::Api;
use crate::java::File;
use crate::java::symbols::Primitive;
use crate::java::syntax::Node;
use crate::scan::flow::{self, Danger, Judgement};
use crate::scan::rule::Declined;

pub(super) const VERBS: &str =
    "select insert update delete merge with call exec execute replace upsert values from begin { (";
const CLAUSES: &str = "select from where set values having on order group limit offset fetch call exec execute top join into";
/// What may stand before a literal that is an ordinary value.
const BEFORE_VALUES: &str = "select where and or not like ilike rlike regexp between when then else to on having escape values limit offset from for in zone";

/// A literal or a bare value that a placeholder replaces.
pub(super) struct Hole {
    pub cells: Range<usize>,
    pub is_quoted: bool,
    /// What it is compared with or assigned to, as written, or the keyword before it.
    pub column: String,
    pub is_pattern: bool,
    /// It is all that `IN (…)` holds.
    pub is_whole_list: bool,
}

pub(super) struct Holes {
    pub holes: Vec<Hole>,
    /// The parameters that the query has already.
    pub parameters: Vec<Token>,
    /// Its first word, in lower case.
    pub verb: String,
    /// Text stays in it that is not known, and may hold parameters.
    pub has_unknown_text: bool,
    pub cautions: Vec<String>,
}

pub(super) fn find<'a>(file: &File<'a>, query: &Query<'a>, api: Api) -> Result<Holes, Declined> {
    let tokens = lexer::tokens(&query.cells)?;
    let (mut holes, mut cautions, mut left, mut has_unknown_text) =
        (Vec::new(), Vec::new(), None, false);
    let mut binds_text = false;
    for (index, token) in tokens.iter().enumerate() {
        let cells = &query.cells[token.cells.clone()];
        let values: Vec<Node<'a>> = cells.iter().filter_map(Cell::value).collect();
        let judged: Vec<Judgement> = values.iter().map(|it| judge(file, *it)).collect();
        let Some(&first) = values.first() else { continue };
        let hole = hole_at(&tokens, index, cells);
        if judged.iter().all(|it| matches!(it, Judgement::Harmless(_))) {
            let is_number =
                matches!(file.primitive_type(first), Some(Primitive::Int | Primitive::Long));
            let is_bound = is_number
                && matches!(api, Api::Statement | Api::Template)
                && file.is_constant(first) == Some(false)
                && file.local(first).is_some()
                && tokens[..index].last().is_some_and(|it| it.is("= < >"));
            holes.extend(hole.ok().filter(|it| is_bound && !it.is_quoted));
            let is_plain = |it: &String| !it.contains(['?', ':']);
            has_unknown_text |= token.class == Class::Word
                && file.has_type(first, "java.lang.String")
                && !flow::texts(file, first).is_some_and(|all| all.iter().all(is_plain));
            continue;
        }
        match hole {
            Ok(hole) => {
                binds_text = true;
                holes.push(hole);
            }
            Err(reason) if judged.iter().any(|it| matches!(it, Judgement::Tainted(_))) => {
                return Err(reason);
            }
            Err(reason) => {
                left.get_or_insert(reason);
                has_unknown_text = true;
                cautions.push(format!(
                    "`{}` stays in the query's text. Check that it never holds outside text.",
                    first.text()
                ));
            }
        }
    }
    if !binds_text {
        return Err(left.unwrap_or(WHOLE));
    }
    let mut spoken = tokens.iter().filter(|it| !matches!(it.class, Class::Branch | Class::Comment));
    let verb =
        spoken.next().filter(|it| it.text.is_empty() || it.is(VERBS)).ok_or(NO_PARAMETERS)?;
    if !verb.is("begin") && spoken.skip_while(|it| !it.is(";")).any(|it| !it.is(";")) {
        return Err(NO_PARAMETERS);
    }
    let verb = verb.text.to_lowercase();
    let parameters = tokens.into_iter().filter(|it| it.class == Class::Parameter).collect();
    Ok(Holes { holes, parameters, verb, has_unknown_text, cautions })
}

fn judge<'a>(file: &File<'a>, value: Node<'a>) -> Judgement {
    match file.type_of(value).and_then(|it| it.unboxed()) {
        Some(primitive) if primitive != Primitive::Char => Judgement::Harmless(String::new()),
        _ => flow::judge_piece(file, value, Danger::Sql),
    }
}

fn hole_at(tokens: &[Token], index: usize, cells: &[Cell<'_>]) -> Result<Hole, Declined> {
    let (token, before, next) = (&tokens[index], &tokens[..index], tokens.get(index + 1));
    let follows = |list: &str| before.last().is_some_and(|it| it.is(list));
    let clause = before.iter().rfind(|it| it.is(CLAUSES));
    let is_in = |list: &str| clause.is_some_and(|it| it.is(list));
    let is_compared = follows("= < >");
    let is_pattern =
        before.iter().rev().take(3).take_while(|it| !it.is("and or")).any(|it| it.is("like ilike"));
    match token.class {
        Class::Comment => return Err(COMMENT),
        _ if is_in("order group") && !is_compared && !is_pattern => return Err(ORDERING),
        _ if follows("call exec execute") || next.is_some_and(|it| it.is("}")) && is_in("call") => {
            return Err(PROCEDURE);
        }
        _ if tokens.iter().all(|it| it.text.is_empty()) => return Err(WHOLE),
        Class::Literal => {
            let is_typed =
                before.last().is_some_and(|it| it.class == Class::Word && !it.is(BEFORE_VALUES));
            let is_formatted = cells.iter().any(|it| matches!(it.content, Content::Formatted(_)));
            if is_typed
                || is_formatted
                || token.text.contains('\\')
                || follows("from") && !is_call(before)
            {
                return Err(TYPED_LITERAL);
            }
        }
        Class::Word if matches!(cells, [Cell { content: Content::Value(_), .. }]) => {
            let is_item = follows("( ,") && next.is_some_and(|it| it.is(", )"));
            let is_in_list = opener(before).is_some_and(|it| it.is("in"));
            let is_only_item = follows("(") && next.is_some_and(|it| it.is(")"));
            let takes_items = is_in("values call exec execute");
            if is_item && (is_in_list || is_only_item && takes_items) {
                return Err(LIST);
            }
            if follows("like ilike") {
                return Err(OWN_QUOTES);
            }
            let is_bound =
                follows("and") && before.iter().rev().nth(2).is_some_and(|it| it.is("between"));
            let is_value = is_compared
                || is_bound
                || follows("between limit offset")
                || follows(",") && is_in("limit")
                || follows("+ - * /") && is_in("set where")
                || is_item && takes_items;
            if !is_value || next.is_some_and(|it| it.is("(")) {
                return Err(IDENTIFIER);
            }
        }
        _ => return Err(IDENTIFIER),
    }
    let is_quoted = token.class == Class::Literal;
    let is_whole_list = follows("(")
        && next.is_some_and(|it| it.is(")"))
        && opener(before).is_some_and(|it| it.is("in"));
    Ok(Hole {
        cells: token.cells.clone(),
        is_quoted,
        column: column_of(before),
        is_pattern,
        is_whole_list,
    })
}

fn is_call(before: &[Token]) -> bool {
    opener(before).is_some_and(|it| it.is("trim substring"))
}

/// The index of the innermost `(` that is still open.
fn open_bracket(before: &[Token]) -> Option<usize> {
    let mut depth = 0;
    before.iter().rposition(|it| {
        depth += i32::from(it.is(")")) - i32::from(it.is("("));
        depth < 0
    })
}

fn opener(before: &[Token]) -> Option<&Token> {
    before[..open_bracket(before)?].last()
}

fn column_of(before: &[Token]) -> String {
    if opener(before).is_some_and(|it| it.is("values")) {
        let row = &before[open_bracket(before).unwrap_or(0)..];
        let place = row.iter().filter(|it| it.is(",")).count();
        let names = before.iter().take_while(|it| !it.is("values")).skip_while(|it| !it.is("("));
        let name =
            names.filter(|it| matches!(it.class, Class::Word | Class::QuotedName)).nth(place);
        return name.map(|it| it.text.clone()).unwrap_or_default();
    }
    let is_name = |it: &&Token| {
        it.class == Class::Word
            && !it.text.is_empty()
            && !it.is("like ilike not in between and lower upper concat")
    };
    let mut near = before.iter().rev().take_while(|it| it.class != Class::Branch);
    near.find(is_name).map(|it| it.text.clone()).unwrap_or_default()
}
