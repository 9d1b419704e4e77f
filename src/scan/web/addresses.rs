//! Outside text that decides where a visitor or a request is sent.

use super::pieces::prefix;
use super::response::is_response;
use super::sink::{Sink, if_sink, is_any, is_call};
use crate::finding::Severity;
use crate::java::File;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::code::{Call, taker_of};
use crate::scan::flow::Danger;
use crate::scan::rule::{Rule, Ruling, Spot};

pub(super) const REDIRECT: Rule = Rule {
    name: "open-redirect",
    cwe: 601,
    severity: Severity::Medium,
    title: "Keep a redirect on this site",
    evidence: "redirects to an address that comes from outside",
    why: "A link to this site can then lead to any other, which lends its trust to a forged login \
          page. Take the target from a fixed list, or accept only a path that starts with a \
          single `/` and has no backslash.",
    danger: Some(Danger::Address),
    triage: Some(redirect),
    fix: None,
    keeps_results: true,
};

pub(super) const SSRF: Rule = Rule {
    name: "ssrf",
    cwe: 918,
    severity: Severity::High,
    title: "Keep outside text from choosing a request's host",
    evidence: "makes a request to an address that comes from outside",
    why: "The request leaves from this machine, so it reaches internal services and local files \
          that the sender can't. Compare the scheme and the host with a fixed list, and don't \
          follow redirects.",
    danger: Some(Danger::Address),
    triage: Some(|file, spot| if_sink(spot, |sink| is_request(file, sink))),
    fix: None,
    keeps_results: true,
};

pub(super) const FORWARDING: Rule = Rule {
    name: "request-forwarding",
    cwe: 552,
    severity: Severity::Medium,
    title: "Keep outside text from choosing where a request is forwarded",
    evidence: "forwards to a path that comes from outside",
    why: "A forward skips the access rules, so it can serve `WEB-INF/web.xml` or a protected page. \
          Take the path from a fixed list.",
    // A fixed start doesn't help as it does in an address, since `..` leaves it.
    danger: Some(Danger::Code),
    triage: Some(forwarding),
    fix: None,
    keeps_results: true,
};

const CLIENTS: &[&str] = &[
    "java.net.http.HttpRequest",
    "java.net.http.HttpRequest.Builder",
    "javax.ws.rs.client.Client",
    "javax.ws.rs.client.ClientBuilder",
    "okhttp3.Request.Builder",
    "org.jsoup.Jsoup",
    "org.springframework.web.client.RestClient",
    "org.springframework.web.client.RestOperations",
    "org.springframework.web.client.RestTemplate",
    "org.springframework.web.reactive.function.client.WebClient",
];
const MAX_STEPS: usize = 64;

/// For the value in `"redirect:" + value`, which no call takes.
fn in_view_name(spot: Spot<'_>) -> Option<Ruling<'_>> {
    let at = spot.value.wrapped().parent()?.of(Kind::BinaryExpression)?;
    Some(Ruling::Flaw(Spot { at, ..spot }))
}

fn redirect<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    in_view_name(spot).unwrap_or_else(|| {
        if_sink(spot, |sink| match sink.name {
            "setHeader" | "addHeader" => sink.receiver.is_some_and(|it| is_response(file, it)),
            _ => true,
        })
    })
}

fn forwarding<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    if prefix(file, spot.value).contains('?') {
        return Ruling::Harmless("The path is fixed, and only its query varies.".to_owned());
    }
    in_view_name(spot).unwrap_or(Ruling::Flaw(spot))
}

fn is_request<'a>(file: &File<'a>, sink: &Sink<'a>) -> bool {
    let count = sink.arguments.len();
    match sink.name {
        "URL" => is_opened(file, sink.call),
        "URI" | "create" => count == 1 && is_opened(file, sink.call),
        "Socket" => count > 1 && sink.is_on(file, &["java.net.Socket"]) == Some(true),
        _ if sink.call.is(Kind::ObjectCreationExpression) => true,
        name if name.contains("For") => sink.is_on(file, CLIENTS) != Some(false),
        _ => {
            let mut chain = std::iter::successors(sink.receiver, |it| it.get(Role::Object));
            chain.any(|it| {
                is_any(file, it, CLIENTS) == Some(true)
                    || it.get(Role::Type).is_some_and(|it| it.text().ends_with("Request.Builder"))
            })
        }
    }
}

/// Making a `URL` or a `URI` sends nothing, and is often how an address is checked.
fn is_opened<'a>(file: &File<'a>, address: Node<'a>) -> bool {
    let mut waiting = vec![address];
    for _ in 0..MAX_STEPS {
        let Some(node) = waiting.pop().map(Node::wrapped) else { break };
        let readers = ["read", "readValue", "readTree", "copyURLToFile", "toByteArray", "toString"];
        if taker_of(node).is_some_and(|it| is_call(it, &readers)) {
            return true;
        }
        match Call::on(node) {
            Some(Call { name: "openConnection" | "openStream" | "getContent", .. }) => return true,
            Some(Call { name: "toURL" | "toURI" | "normalize", node }) => waiting.push(node),
            _ => waiting.extend(uses_of_holder(file, node).unwrap_or_default()),
        }
    }
    false
}

fn uses_of_holder<'a>(file: &File<'a>, value: Node<'a>) -> Option<Vec<Node<'a>>> {
    let parent = value.parent()?;
    let declaration = match value.role()? {
        Role::Value => parent.of(Kind::VariableDeclarator)?,
        Role::Right => file.local(parent.of(Kind::AssignmentExpression)?.get(Role::Left)?)?,
        _ => return None,
    };
    file.references(declaration)
}
