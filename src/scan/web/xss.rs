//! Outside text in a page.

use super::escaper;
use super::markup::{Place, place_after};
use super::origins::holds;
use super::pieces::{self, Piece, Through};
use super::response::{Content, WRITES, content_at, is_writer};
use super::sink::{NO_SINK, Sink, calls_near, is_call, is_spelled_with};
use crate::finding::Severity;
use crate::java::File;
use crate::java::syntax::{Node, Role};
use crate::scan::flow::Danger;
use crate::scan::rule::{Declined, Repair, Rule, Ruling, Spot};

pub(super) const RULE: Rule = Rule {
    name: "xss",
    cwe: 79,
    severity: Severity::High,
    title: "Escape outside text in a page",
    evidence: "writes outside text to the response without escaping it",
    why: "A browser reads `<` and quotes in this text as markup, so a crafted link or form can run \
          a script in the visitor's session. Escaped, the text is shown as it was typed.",
    danger: Some(Danger::Html),
    triage: Some(triage),
    fix: Some(fix),
    keeps_results: true,
};

const NOT_WHOLE: Declined = Declined::unsure(
    "The text is cut, converted or formatted as it is written, so escaping it here could garble \
     it. Escape the outside text first, and write the result whole.",
);
const IN_CODE: Declined = Declined::unsure(
    "The value stands in a script, a style, a tag or the start of an address, where HTML escaping \
     is not enough. Encode it for that place, or move it to a quoted `data-` attribute.",
);
const MAYBE_NOT_HTML: Declined = Declined::unsure(
    "Nothing here shows that the response is HTML. If it is, escape the value. If not, set its \
     content type, such as `text/plain` or `application/json`.",
);
const MAYBE_MARKUP: Declined = Declined::unsure(
    "The value may hold markup of the program's own, which escaping would show as text. Escape \
     the outside text where it is joined to that markup.",
);

fn triage<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    let Some(sink) = Sink::of(spot) else { return Ruling::Unrelated };
    let is_text = (sink.index == 0 || is_formatting(sink.call))
        && !file.has_type(spot.value, "java.util.Locale");
    if !is_text || !sink.receiver.is_some_and(|it| is_writer(file, it)) {
        return Ruling::Unrelated;
    }
    let is_bytes = file.type_of(spot.value).is_some_and(|it| {
        it.element().and_then(|it| it.primitive()).is_some_and(|it| it.keyword() == "byte")
    });
    if is_bytes && !is_call(spot.value.bare(), &["getBytes"]) {
        return Ruling::Unrelated;
    }
    if content_at(file, sink.call) == Content::Inert {
        return Ruling::Harmless("The response's content type is not HTML.".to_owned());
    }
    Ruling::Flaw(spot)
}

fn fix<'a>(file: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    let sink = Sink::of(spot).ok_or(NO_SINK)?;
    // `out.append(a).append(b)` is one finding.
    let chain = std::iter::successors(Some(sink.call), |it| it.get(Role::Object));
    let own: Vec<Node<'a>> = chain.take_while(|it| is_call(*it, WRITES)).collect();
    let mut writes = calls_near(sink.call, WRITES);
    writes.retain(|it| {
        it.end() <= sink.call.end() && it.get(Role::Object).is_some_and(|it| is_writer(file, it))
    });
    writes.sort_by_key(|it| it.end());

    let (mut page, mut suspects, mut is_in_apostrophes) = (String::new(), Vec::new(), false);
    for write in writes {
        if !own.contains(&write) {
            let pieces = written(file, write, Through::Locals).unwrap_or_default();
            page.extend(pieces.iter().map(Piece::shown));
            continue;
        }
        for piece in written(file, write, Through::Private).ok_or(NOT_WHOLE)? {
            let place = piece.is_suspect(file, Danger::Html).then(|| place_after(&page));
            page.push_str(piece.shown());
            match place {
                None => continue,
                Some(Place::Code) => return Err(IN_CODE),
                Some(place) => is_in_apostrophes |= place == Place::Attribute('\''),
            }
            if is_spelled_with(piece.node, &["html", "markup"])
                || holds(file, piece.node, '<') != Some(false)
            {
                return Err(MAYBE_MARKUP);
            }
            suspects.push(piece);
        }
    }
    let is_html = content_at(file, sink.call) == Content::Html || page.contains('<');
    if !is_html || page.trim_start().starts_with(['{', '[']) {
        return Err(MAYBE_NOT_HTML);
    }
    let mut repair =
        escaper::escape(file, &suspects.iter().collect::<Vec<_>>(), is_in_apostrophes)?;
    repair.cautions.push("Markup in the value is now shown as text.".to_owned());
    Ok(repair)
}

fn is_formatting(call: Node<'_>) -> bool {
    is_call(call, &["printf", "format"])
}

fn written<'a>(file: &File<'a>, write: Node<'a>, through: Through) -> Option<Vec<Piece<'a>>> {
    let arguments: Vec<Node<'a>> = write.arguments().collect();
    if is_formatting(write) {
        let opened = |piece: Piece<'a>| match piece.text {
            Some(_) => vec![piece],
            None => pieces::of(file, piece.node, through),
        };
        return Some(pieces::formatted(file, &arguments)?.into_iter().flat_map(opened).collect());
    }
    let mut value = match arguments[..] {
        [] => return Some(Vec::new()),
        [value] => value.bare(),
        _ => return None,
    };
    if is_call(value, &["toCharArray", "getBytes"]) {
        value = value.get(Role::Object).filter(|it| file.has_type(*it, "java.lang.String"))?;
    }
    let is_array = file.type_of(value).is_some_and(|it| it.element().is_some());
    (!is_array).then(|| pieces::of(file, value, through))
}
