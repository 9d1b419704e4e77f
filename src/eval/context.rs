//! Measures the compression of context, and checks that it loses no symbol.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::Serialize;

use crate::java::symbols::{Method, Origin, Type};
use crate::java::syntax::{Kind, Role, words};
use crate::java::{File, Meaning, in_pool};
use crate::model::{Repository, Subject, tokens};

#[derive(Debug, Default, Serialize)]
pub(crate) struct Results {
    pub members: usize,
    /// Summed over the members.
    pub symbols: usize,
    pub full_tokens: u64,
    pub compressed_tokens: u64,
    /// Of the two sums. `None` if there is no context at all.
    pub ratio: Option<f64>,
    pub median_ratio: Option<f64>,
    pub lost: Vec<Loss>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub texts: Vec<Texts>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Loss {
    pub member: String,
    pub path: String,
    pub symbol: String,
    /// `full` or `compressed`.
    pub form: &'static str,
}

#[derive(Debug, Serialize)]
pub(crate) struct Texts {
    member: String,
    full: String,
    compressed: String,
}

/// Names are simple ones.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Symbol {
    Class(String),
    /// Its class, its name, and the number of its parameters if it is written with a list of them.
    Member(String, String, Option<usize>),
}

pub(crate) fn run(repository: &Repository, with_texts: bool) -> Results {
    let measure = |subject: Subject| {
        let [full, compressed] = [false, true].map(|compressed| {
            let data = repository.context(&subject, u32::MAX, compressed);
            data.into_iter().map(|it| it.text).collect::<String>()
        });
        let used = symbols_of(repository, &subject);
        let mut lost = Vec::new();
        for (form, text) in [("full", &full), ("compressed", &compressed)] {
            lost.extend(used.iter().filter(|it| !it.is_in(text)).map(|symbol| Loss {
                member: subject.name.clone(),
                path: subject.path.clone(),
                symbol: symbol.to_string(),
                form,
            }));
        }
        let sizes = [&full, &compressed].map(|text| tokens::estimate(text));
        let texts = with_texts.then_some(Texts { member: subject.name, full, compressed });
        (used.len(), sizes, lost, texts)
    };
    let measured: Vec<_> = in_pool(|| repository.members().into_par_iter().map(measure).collect());

    let mut results = Results { members: measured.len(), ..Results::default() };
    let mut ratios = Vec::new();
    for (symbols, [full, compressed], lost, texts) in measured {
        results.symbols += symbols;
        results.full_tokens += u64::from(full);
        results.compressed_tokens += u64::from(compressed);
        results.lost.extend(lost);
        results.texts.extend(texts);
        ratios.extend((full > 0).then(|| f64::from(compressed) / f64::from(full)));
    }
    if !ratios.is_empty() {
        results.ratio = Some(results.compressed_tokens as f64 / results.full_tokens as f64);
        results.median_ratio = super::statistics::median(ratios);
    }
    results
}

/// What the semantic model surely resolves in `subject`, apart from the JDK and the subject itself.
/// It shares no code with the renderer, whose work it checks.
fn symbols_of(repository: &Repository, subject: &Subject) -> BTreeSet<Symbol> {
    let Some(home) = repository.home(&subject.path) else { return BTreeSet::new() };
    let file = File::new(&repository.project, home);
    let is_inside = |offset: usize| subject.range.contains(&offset);
    let is_elsewhere = |origin| {
        !matches!(origin, Origin::Jdk { .. })
            && !file.declaration(origin).is_some_and(|it| is_inside(it.start()))
    };
    let simple = |name: &str| Type::named(name).to_string();
    let class = |found: Type| {
        let name = found.class_name()?;
        file.class(name)
            .is_none_or(|it| is_elsewhere(it.origin))
            .then(|| Symbol::Class(simple(name)))
    };
    let method = |method: &Method| {
        let owner = simple(&method.owner);
        let name = if &*method.name == Method::CONSTRUCTOR { &owner } else { &*method.name };
        // A record's header stands for its accessors.
        let is_implicit =
            file.locate(method.origin).is_some_and(|(_, it)| !it.kind().is_callable());
        let count = (!is_implicit).then_some(method.parameters.len());
        is_elsewhere(method.origin).then(|| Symbol::Member(owner.clone(), name.to_owned(), count))
    };
    let nodes = home.unit.source.root().covering(subject.range.clone()).descendants();
    let symbols = nodes.filter(|it| is_inside(it.start())).filter_map(|node| match node.kind() {
        Kind::MethodInvocation
        | Kind::ObjectCreationExpression
        | Kind::ExplicitConstructorInvocation => method(&file.call(node)?.method),
        Kind::MethodReference => match file.candidates(node)?.found.as_slice() {
            [only] => method(&only.method),
            _ => None,
        },
        Kind::TypeIdentifier if node.previous().is_none() || node.role() == Some(Role::Type) => {
            class(file.resolve(node)?)
        }
        Kind::Annotation => class(file.resolve(node.get(Role::Name)?.of(Kind::Identifier)?)?),
        _ => match file.meaning(node)? {
            Meaning::Field(it, _) if is_elsewhere(it.origin) => {
                Some(Symbol::Member(simple(&it.owner), it.name.to_string(), None))
            }
            Meaning::Type(named) if node.is(Kind::Identifier) => class(named),
            _ => None,
        },
    });
    symbols.collect()
}

impl Symbol {
    /// A member counts only after its class's name, and a method with as many parameters.
    fn is_in(&self, text: &str) -> bool {
        match self {
            Self::Class(name) => words(text).any(|word| word == name),
            Self::Member(owner, name, count) => {
                let is_anonymous = owner.is_empty();
                let rest = after_each(text, owner).next().filter(|_| !is_anonymous);
                let Some(rest) = rest.or(is_anonymous.then_some(text)) else { return false };
                (count.is_none() && name == owner)
                    || after_each(rest, name).any(|rest| count.is_none() || arity(rest) == *count)
            }
        }
    }
}

impl std::fmt::Display for Symbol {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Class(name) => out.write_str(name),
            Self::Member(owner, name, None) => write!(out, "{owner}#{name}"),
            Self::Member(owner, name, Some(count)) => write!(out, "{owner}#{name}/{count}"),
        }
    }
}

/// What follows each place at which `name` is a whole word.
fn after_each<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    let continues = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let places =
        text.match_indices(name).map(move |(at, _)| (&text[..at], &text[at + name.len()..]));
    places
        .filter(move |(before, after)| {
            !before.ends_with(continues) && !after.starts_with(continues)
        })
        .map(|(_, after)| after)
}

/// The number of entries in the list that `text` starts with.
fn arity(text: &str) -> Option<usize> {
    let (mut depth, mut commas, mut is_quoted) = (0_usize, 0, false);
    for (at, c) in text.strip_prefix('(')?.char_indices() {
        match c {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '<' => depth += 1,
            ')' if depth == 0 => return Some(commas + usize::from(at > 0)),
            ')' | '>' => depth = depth.checked_sub(1)?,
            ',' if depth == 0 => commas += 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::java::Setting;

    #[test]
    fn notices_a_missing_class_member_or_overload() {
        let source = "class A { void run(B b) { C.take(b.size, null); new String(); } }
            class B { int size; }
            class C { static void take(int a) {} static void take(int a, Map<B, B> b) {} }";
        let files = [("A.java".to_owned(), source.as_bytes())].into_iter().collect();
        let repository = Repository::new(files, 17, Setting::default());
        let subject = repository.locate("A#run").unwrap();
        let used = in_pool(|| symbols_of(&repository, &subject));
        let missing = |text: &str| {
            used.iter().filter(|it| !it.is_in(text)).map(Symbol::to_string).collect::<Vec<_>>()
        };

        assert!(missing("class B{int size;} class C{void take(int,Map<B,B>);}").is_empty());
        assert_eq!(missing("class B{int sizes;} class C{void take(int);}"), ["B#size", "C#take/2"]);
        assert_eq!(missing("class B{int size; void take(int,int);}"), ["C", "C#take/2"]);
    }
}
