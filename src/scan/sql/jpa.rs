//! Binds the new parameters of a query for JPA or Hibernate.

use super::draft::Draft;
use super::fix::Parameterised;
use super::plan::Binding;
use super::reasons::NO_ROOM;
use super::uses::holder_of;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::code::Call;
use crate::scan::rule::Declined;

pub(super) fn bind<'a>(
    draft: &mut Draft<'_, 'a>,
    it: &Parameterised<'_, 'a>,
) -> Result<(), Declined> {
    let call = draft.call;
    let chain: Vec<Call<'a>> =
        std::iter::successors(Call::on(call), |it| Call::on(it.node)).collect();
    let configures = |it: &&Call<'a>| it.name.starts_with("set") || it.name.starts_with("add");
    let configured = chain.iter().take_while(configures).last().map_or(call, |it| it.node);
    if let Some((name, statement)) = holder_of(configured) {
        draft.replace(it.argument.range(), &it.text);
        let lines = setters(draft, it, name.text());
        draft.after(statement, lines);
        return Ok(());
    }
    let Binding::Each(parameters) = &it.binding else {
        let (class, name) =
            (query_type(draft).ok_or(NO_ROOM)?, draft.name(&["query", "boundQuery"]));
        let mut lines = vec![format!("{class} {name} = {};", it.call_text(draft))];
        lines.extend(setters(draft, it, &name));
        draft.replace(call.range(), name);
        return draft.precede(call, lines);
    };
    // Old Hibernate's `setParameter` gives a plain `Query`, which has no `addEntity`.
    let end = if call.name() == Some("createSQLQuery") { configured } else { call }.end();
    let rest = &draft.file.source().text()[end..];
    let gap = rest
        .strip_suffix(rest.trim_start())
        .filter(|_| rest.trim_start().starts_with('.'))
        .unwrap_or_default();
    let calls: String = parameters
        .iter()
        .map(|it| format!("{gap}.setParameter({}, {})", it.key, it.value.object(draft)))
        .collect();
    draft.replace(it.argument.range(), &it.text);
    draft.replace(end..end, calls);
    Ok(())
}

fn setters<'a>(draft: &mut Draft<'_, 'a>, it: &Parameterised<'_, 'a>, query: &str) -> Vec<String> {
    match &it.binding {
        Binding::Each(parameters) => parameters
            .iter()
            .map(|it| format!("{query}.setParameter({}, {});", it.key, it.value.object(draft)))
            .collect(),
        Binding::Collected(map) => {
            let (class, entry) = (draft.class("java.util.Map"), draft.name(&["parameter"]));
            vec![
                format!("for ({class}.Entry<String, Object> {entry} : {map}.entrySet()) {{"),
                format!(
                    "{}{query}.setParameter({entry}.getKey(), {entry}.getValue());",
                    draft.step
                ),
                "}".to_owned(),
            ]
        }
    }
}

/// How to declare a local for what the call gives.
fn query_type(draft: &mut Draft<'_, '_>) -> Option<String> {
    let (file, call) = (draft.file, draft.call);
    let manager = call.get(Role::Object).and_then(|it| file.type_of(it));
    let classes = match manager.as_ref().and_then(|it| it.class_name()) {
        Some("javax.persistence.EntityManager") => {
            ["javax.persistence.Query", "javax.persistence.TypedQuery"]
        }
        Some("jakarta.persistence.EntityManager") => {
            ["jakarta.persistence.Query", "jakarta.persistence.TypedQuery"]
        }
        _ => return (file.level() >= 10).then(|| "var".to_owned()),
    };
    match call.arguments().nth(1).filter(|_| call.name() == Some("createQuery")) {
        Some(result) => {
            let result = result.of(Kind::ClassLiteral).and_then(Node::first_part)?.text();
            Some(format!("{}<{result}>", draft.class(classes[1])))
        }
        None => Some(draft.class(classes[0])),
    }
}
