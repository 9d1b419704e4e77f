//! Recognises a response, its writers and its content type.

use super::origins::values_of;
use super::sink::{calls_near, is_any, is_spelled_with, text_of};
use crate::java::File;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::flow;

pub(super) const WRITES: &[&str] = &["print", "println", "printf", "format", "write", "append"];
const MAX_STEPS: usize = 64;

pub(super) fn is_response<'a>(file: &File<'a>, node: Node<'a>) -> bool {
    let classes = [
        "javax.servlet.http.HttpServletResponse",
        "javax.servlet.http.HttpServletResponseWrapper",
        "javax.servlet.ServletResponse",
        "jakarta.servlet.ServletResponse",
    ];
    is_any(file, node, &classes).unwrap_or_else(|| is_spelled_with(node, &["resp"]))
}

/// Whether what is written to `writer` may go into a response's body.
pub(super) fn is_writer<'a>(file: &File<'a>, writer: Node<'a>) -> bool {
    let classes = ["javax.servlet.jsp.JspWriter", "javax.servlet.ServletOutputStream"];
    let mut waiting = vec![writer];
    for _ in 0..MAX_STEPS {
        let Some(mut node) = waiting.pop().map(Node::bare) else { break };
        while let Some(receiver) = chained_on(node) {
            node = receiver;
        }
        if is_any(file, node, &classes) == Some(true) {
            return true;
        }
        match (node.kind(), node.name(), node.get(Role::Object)) {
            (Kind::MethodInvocation, Some("getWriter" | "getOutputStream"), Some(owner))
                if is_response(file, owner) =>
            {
                return true;
            }
            (Kind::MethodInvocation, Some("getOut"), Some(owner))
                if is_spelled_with(owner, &["pagecontext", "jspcontext"]) =>
            {
                return true;
            }
            (Kind::ObjectCreationExpression, ..) if is_plain_wrapper(file, node) => {
                waiting.extend(node.arguments().next());
            }
            (Kind::CastExpression, ..) => waiting.extend(node.get(Role::Value)),
            _ => waiting.extend(values_of(file, node)),
        }
    }
    false
}

fn chained_on(call: Node<'_>) -> Option<Node<'_>> {
    let name = call.of(Kind::MethodInvocation)?.name()?;
    call.get(Role::Object).filter(|_| WRITES.contains(&name)).map(Node::bare)
}

/// Others, such as a JSON writer, escape what they are given.
fn is_plain_wrapper<'a>(file: &File<'a>, creation: Node<'a>) -> bool {
    file.type_of(creation)
        .is_some_and(|it| it.class_name().is_some_and(|it| it.starts_with("java.io.")))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Html,
    /// A browser runs no script in it.
    Inert,
    Unknown,
}

/// What the method around `write` has surely declared by then.
pub(super) fn content_at<'a>(file: &File<'a>, write: Node<'a>) -> Content {
    let mut settings = calls_near(write, &["setContentType", "setHeader", "addHeader"]);
    // A mail or an outgoing request has a content type too.
    settings.retain(|it| {
        it.start() < write.start() && it.get(Role::Object).is_some_and(|it| is_response(file, it))
    });
    let mut agreed = None;
    for call in settings.into_iter().rev() {
        let Some(content) = declared_by(file, call) else { continue };
        if *agreed.get_or_insert(content) != content {
            break;
        }
        if call
            .parent()
            .and_then(Node::parent)
            .is_some_and(|it| it.is(Kind::Block) && it.contains(write))
        {
            return content;
        }
    }
    Content::Unknown
}

fn declared_by<'a>(file: &File<'a>, call: Node<'a>) -> Option<Content> {
    let value = call.arguments().last()?;
    if call.name()? != "setContentType" {
        let header = call.arguments().next()?;
        let is_type =
            text_of(file, header).is_some_and(|it| it.eq_ignore_ascii_case("content-type"));
        (is_type || header.text().ends_with("CONTENT_TYPE")).then_some(())?;
    }
    // A library's constant, such as `MediaType.APPLICATION_JSON_VALUE`, says it by its name.
    let named = || {
        let prefixes = ["APPLICATION_", "TEXT_", "IMAGE_"];
        let name = value.text().split('.').find(|it| prefixes.iter().any(|p| it.starts_with(p)));
        name.map(|it| vec![it.to_owned()])
    };
    let types = flow::texts(file, value).or_else(named).unwrap_or_default();
    let types: Vec<String> = types.iter().map(|it| it.to_ascii_lowercase()).collect();
    let is_active =
        |it: &String| it.is_empty() || ["html", "xml", "svg"].iter().any(|word| it.contains(word));
    Some(if types.is_empty() {
        Content::Unknown
    } else if types.iter().all(|it| it.contains("html")) {
        Content::Html
    } else if types.iter().any(is_active) {
        Content::Unknown
    } else {
        Content::Inert
    })
}
