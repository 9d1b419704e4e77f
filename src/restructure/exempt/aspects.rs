//! The project's aspects, which put code around methods that show no sign of it.

use crate::java::Project;
use crate::restructure::prelude::*;

const ADVICE: &str = "Pointcut Around Before After AfterReturning AfterThrowing";
/// Words of XML and AspectJ files, and classes, that advise methods in ways which aren't read here.
const UNREAD: [&str; 5] = [
    "pointcut",
    "AspectJExpressionPointcut",
    "BeanNameAutoProxyCreator",
    "TransactionProxyFactoryBean",
    "bindInterceptor",
];

/// Each aspect's name, with how the names of the classes that it may advise start.
struct Aspects(Vec<(String, String)>);

/// The name of an aspect that may advise the methods of `class`, whatever their annotations.
pub(in crate::restructure) fn advising(project: &Project, class: &str) -> Option<String> {
    let aspects = project.survey(survey);
    let is_candidate = !class.starts_with("java.");
    let found = aspects.0.iter().find(|(_, start)| is_candidate && class.starts_with(start));
    found.map(|(name, _)| name.clone())
}

fn survey(project: &Project) -> Aspects {
    let in_resources = UNREAD.iter().filter(|it| project.setting.resource_words.contains(**it));
    let mut all: Vec<_> = in_resources.map(|it| ((*it).to_owned(), String::new())).collect();
    for home in project.homes().iter().filter(|it| !it.is_test()) {
        let source = &home.unit.source;
        let in_code = UNREAD.iter().skip(1).filter(|it| source.text().contains(**it));
        all.extend(in_code.map(|it| ((*it).to_owned(), String::new())));
        if !source.text().contains("Aspect") {
            continue;
        }
        let classes = source.root().descendants().filter(|it| it.is(Kind::ClassDeclaration));
        for aspect in classes.filter(|it| it.annotation_among("Aspect").is_some()) {
            let members = aspect.get(Role::Body).into_iter().flat_map(Node::parts);
            let starts = members.filter_map(|it| it.annotation_among(ADVICE)).flat_map(reach);
            all.extend(starts.map(|it| (aspect.name().unwrap_or_default().to_owned(), it)));
        }
    }
    Aspects(all)
}

/// The packages that a pointcut names. An empty one stands for all.
fn reach(advice: Node<'_>) -> Vec<String> {
    let is_computed = advice.descendants().any(|it| it.is_used_as_value());
    let literals = advice.descendants().filter(|it| it.is(Kind::StringLiteral));
    let text: String = literals.map(|it| it.text().trim_matches('"')).collect();
    if is_computed || text.contains('!') {
        return vec![String::new()];
    }
    let designators = ["execution(", "call(", "within(", "target(", "this(", "bean("];
    let after =
        designators.iter().flat_map(|it| text.split(it).skip(1).map(move |rest| (*it, rest)));
    let package = |(designator, rest): (&str, &str)| {
        let pattern = rest.split(['(', ')']).next().unwrap_or_default();
        let is_by_type = matches!(designator, "execution(" | "call(" | "within(")
            && !pattern.contains('@')
            && !text.contains("@within");
        let pattern = pattern.split_whitespace().last().filter(|_| is_by_type).unwrap_or_default();
        let is_package = |it: &&str| {
            it.starts_with(char::is_lowercase) && it.ends_with('.') && !it.contains('*')
        };
        pattern.split_inclusive('.').take_while(is_package).collect()
    };
    after.map(package).collect()
}
