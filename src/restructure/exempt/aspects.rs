//! The project's aspects, which put code around methods that show no sign of it.

use std::collections::BTreeMap;

use crate::java::Project;
use crate::restructure::prelude::*;

const ADVICE: &str = "Around Before After AfterReturning AfterThrowing";
/// Words of XML and AspectJ files, and classes, that advise methods in ways which aren't read here.
const UNREAD: [&str; 7] = [
    "pointcut",
    "AspectJExpressionPointcut",
    "BeanNameAutoProxyCreator",
    "PointcutAdvisor",
    "ProxyFactoryBean",
    "TransactionProxyFactoryBean",
    "bindInterceptor",
];
/// An end to pointcuts that name one another.
const DEEPEST: usize = 6;

/// At least the methods that some advice reaches. The default is all.
#[derive(Default)]
struct Reach {
    /// How the names of their classes start.
    package: String,
    method: Option<String>,
}

/// Each with the name of its aspect.
struct Aspects(Vec<(String, Reach)>);

/// The name of an aspect that may advise the methods of `class`, whatever their annotations: those
/// called `method`, or without one a method of any name.
pub(in crate::restructure) fn advising(
    project: &Project,
    class: &str,
    method: Option<&str>,
) -> Option<String> {
    let aspects = project.survey(survey);
    let reaches = |it: &Reach| class.starts_with(&it.package) && it.method.as_deref() == method;
    aspects.0.iter().find(|(_, it)| reaches(it)).map(|(name, _)| name.clone())
}

fn survey(project: &Project) -> Aspects {
    let in_resources = UNREAD.iter().filter(|it| project.setting.resource_words.contains(**it));
    let mut all: Vec<_> = in_resources.map(|it| ((*it).to_owned(), Reach::default())).collect();
    for home in project.homes().iter().filter(|it| !it.is_test()) {
        let source = &home.unit.source;
        let in_code = UNREAD.iter().skip(1).filter(|it| source.text().contains(**it));
        all.extend(in_code.map(|it| ((*it).to_owned(), Reach::default())));
        if !source.text().contains("Aspect") {
            continue;
        }
        let classes = source.root().descendants().filter(|it| it.is(Kind::ClassDeclaration));
        for aspect in classes.filter(|it| it.annotation_among("Aspect").is_some()) {
            let members = || aspect.get(Role::Body).into_iter().flat_map(Node::parts);
            let named = members()
                .filter_map(|it| Some((it.name()?, pointcut(it.annotation_among("Pointcut")?))));
            let named: BTreeMap<&str, String> = named.collect();
            let advice = members().filter_map(|it| it.annotation_among(ADVICE));
            let reaches = advice.flat_map(|it| reach(&pointcut(it), &named, 0));
            all.extend(reaches.map(|it| (aspect.name().unwrap_or_default().to_owned(), it)));
        }
    }
    Aspects(all)
}

/// Empty unless it is made of literals.
fn pointcut(annotation: Node<'_>) -> String {
    let is_it = |it: &Node<'_>| {
        !it.is(Kind::ElementValuePair) || matches!(it.name(), Some("value" | "pointcut"))
    };
    let value = annotation.arguments().find(is_it);
    let value = value.filter(|it| !it.descendants().any(Node::is_used_as_value));
    let literals =
        value.into_iter().flat_map(Node::descendants).filter(|it| it.is(Kind::StringLiteral));
    let text: String = literals.map(|it| it.text().trim_matches('"')).collect();
    text.replace(" or ", "||").replace(" OR ", "||").replace(" and ", "&&")
}

fn reach(pointcut: &str, named: &BTreeMap<&str, String>, depth: usize) -> Vec<Reach> {
    let of_operand = |operand: &str| {
        let call = operand.trim().split_once('(').filter(|_| depth < DEEPEST);
        match call.and_then(|(name, rest)| Some((name.trim(), rest.strip_suffix(')')?))) {
            Some(("", inner)) => reach(inner, named, depth + 1),
            // The annotation shows on the method.
            Some(("@annotation", _)) => Vec::new(),
            Some((designator @ ("execution" | "call" | "within"), inner)) => {
                vec![matching(inner, designator != "within")]
            }
            other => match other.and_then(|(name, _)| named.get(name)) {
                Some(inner) => reach(inner, named, depth + 1),
                None => vec![Reach::default()],
            },
        }
    };
    // Any operand of `&&` reaches at least what the whole does, so the narrowest is taken.
    let narrowness = |all: &Vec<Reach>| {
        all.iter()
            .map(|it| (it.method.is_some(), it.package.len()))
            .min()
            .unwrap_or((true, usize::MAX))
    };
    let of_term = |term| operands(term, '&').into_iter().map(of_operand).max_by_key(narrowness);
    operands(pointcut, '|').into_iter().filter_map(of_term).flatten().collect()
}

/// Split at each run of `sign` outside parentheses.
fn operands(text: &str, sign: char) -> Vec<&str> {
    let mut depth = 0_usize;
    let all = text.split(|it| {
        depth = (depth + usize::from(it == '(')).saturating_sub(usize::from(it == ')'));
        it == sign && depth == 0
    });
    all.filter(|it| !it.is_empty() || text.is_empty()).collect()
}

/// Of a pattern for a type or, with `is_signature`, such as `* a.b..*.save(..)`.
fn matching(pattern: &str, is_signature: bool) -> Reach {
    if pattern.contains(['!', '|', '@'])
        || pattern.matches('(').count() != usize::from(is_signature)
    {
        return Reach::default();
    }
    let name =
        pattern.split('(').next().and_then(|it| it.split_whitespace().last()).unwrap_or_default();
    let is_package =
        |it: &&str| it.starts_with(char::is_lowercase) && it.ends_with('.') && !it.contains('*');
    let method = name.rsplit('.').next().filter(|it| is_signature && !it.contains('*'));
    Reach {
        package: name.split_inclusive('.').take_while(is_package).collect(),
        method: method.map(str::to_owned),
    }
}
