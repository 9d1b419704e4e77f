//! Outside text in a directory search.

use super::helper::Helper;
use super::origins::holds;
use super::pieces::{self, Through};
use super::sink::{NO_SINK, Sink, if_sink, may_be_text};
use crate::finding::Severity;
use crate::java::File;
use crate::scan::flow::{self, Danger, Judgement};
use crate::scan::rule::{Declined, Repair, Rule, Spot};

pub(super) const RULE: Rule = Rule {
    name: "ldap-injection",
    cwe: 90,
    severity: Severity::High,
    title: "Escape outside text in an LDAP filter",
    evidence: "searches the directory with outside text in its filter or name",
    why: "`*` and parentheses in this text change the search, so it can match entries that it \
          shouldn't, or pass a login. Escaped as RFC 4515 says, the text matches only itself.",
    danger: Some(Danger::Ldap),
    triage: Some(|file, spot| {
        if_sink(spot, |sink| {
            may_be_text(file, spot.value)
                && sink.seems_on(file, DIRECTORIES, &["ldap", "dircontext"])
        })
    }),
    fix: Some(fix),
    keeps_results: true,
};

const DIRECTORIES: &[&str] = &[
    "javax.naming.directory.DirContext",
    "org.springframework.ldap.core.LdapTemplate",
    "org.springframework.ldap.core.LdapOperations",
    "com.unboundid.ldap.sdk.LDAPConnection",
];

const ESCAPER: Helper = Helper {
    names: ["escapeFilterValue", "escapeForLdapFilter"],
    body: &[
        "return String.valueOf(value)",
        "\t\t.replace(\"\\\\\", \"\\\\5c\")",
        "\t\t.replace(\"*\", \"\\\\2a\")",
        "\t\t.replace(\"(\", \"\\\\28\")",
        "\t\t.replace(\")\", \"\\\\29\")",
        "\t\t.replace(\"\\0\", \"\\\\00\");",
    ],
};

const IN_NAME: Declined = Declined::unsure(
    "Outside text is in the name that is searched under. Build that as an `LdapName`, with an \
     `Rdn` for each value.",
);
const NOT_A_VALUE: Declined = Declined::unsure(
    "The outside text may be an attribute's name, a pattern or a whole filter, which escaping would \
     break. Choose those from a fixed list, and pass values as `{0}` arguments.",
);

fn fix<'a>(file: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    let sink = Sink::of(spot).ok_or(NO_SINK)?;
    let [name, filter, ..] = sink.arguments[..] else { return Err(NO_SINK) };
    if sink.index == 0 || matches!(flow::judge(file, name, Danger::Ldap), Judgement::Tainted(_)) {
        return Err(IN_NAME);
    }
    let pieces = pieces::of(file, filter, Through::Locals);
    let (mut before, mut suspects) = (String::new(), Vec::new());
    for piece in &pieces {
        if piece.is_suspect(file, Danger::Ldap) {
            let is_value = before.rsplit(['(', ')']).next().is_some_and(|it| it.contains('='));
            if !is_value || holds(file, piece.node, '*') == Some(true) {
                return Err(NOT_A_VALUE);
            }
            suspects.push(piece);
        }
        before.push_str(piece.shown());
    }
    let mut repair = ESCAPER.around(file, &suspects)?;
    repair.cautions.push("A `*` in the value is no longer a wildcard.".to_owned());
    Ok(repair)
}
