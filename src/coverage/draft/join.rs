//! Adds the tests of one class to another, whose own tests must run as they did.

use std::collections::{BTreeMap, BTreeSet};

use heck::ToUpperCamelCase;

use super::member::{Member, Part, STUBBERS, free_names};
use super::need::{self, needs_mockito};
use super::outline::{self, Annotation, ImportLine, Outline, edited, test_class};
use crate::java::syntax::{Kind, Node, Role, words};
use crate::java::{Edit, Import};

pub(super) struct Joined {
    pub outline: Outline,
    /// The names that the added tests had, by those that they have now.
    pub origins: BTreeMap<String, String>,
}

type Renames = BTreeMap<String, String>;

/// `None` if nothing can be added.
pub(super) fn join(own: &str, other: &str) -> Option<Joined> {
    let mut own = Outline::parse(own).ok()?;
    let stranger = Outline::parse(other).ok()?;
    let is_foreign =
        |line: &ImportLine| line.import.name.ends_with(".Test") && clashes(&own, &line.import);
    if own.superclass != stranger.superclass || stranger.imports.iter().any(is_foreign) {
        return None;
    }
    let renames = renames(&own, &stranger);
    let mut other = Outline::parse(&renamed(other, &renames)?).ok()?;
    let old_names = stranger.tests().map(|it| it.name().to_owned());
    let mut origins: Renames =
        other.tests().map(|it| it.name().to_owned()).zip(old_names).collect();

    let unfit = unfit_tests(&own, &other);
    let is_known = |test: &Member| own.tests().any(|it| it.shape == test.shape);
    need::keep(&mut other, |test| !is_known(test) && !unfit.contains(test.name()));
    other.tests().next()?;
    origins.retain(|name, _| other.tests().any(|it| it.name() == name));
    call_set_up_by_hand(&own, &mut other)?;
    start_mockito(&mut own, &mut other);

    let indents = (other.indent().to_owned(), own.indent().to_owned());
    for member in other.members {
        if !own.has(&member) {
            own.insert(Member { text: reindented(&member.text, &indents.0, &indents.1), ..member });
        }
    }
    for ImportLine { import, .. } in other.imports {
        if !clashes(&own, &import) || !own.imports_name(&import) {
            own.import(import);
        }
    }
    need::keep(&mut own, |_| true);
    Some(Joined { outline: own, origins })
}

/// Whether the name that `import` brings means something else in `own`.
fn clashes(own: &Outline, import: &Import) -> bool {
    let Some((_, name)) = import.single() else { return false };
    let has_wildcard = own.imports.iter().any(|it| it.import.is_wildcard);
    !own.imports.iter().any(|it| it.import == *import)
        && (own.imports_name(import) || (own.uses(name) && !has_wildcard))
}

/// What the other class must call things, so that equal ones are shared and others stay apart.
fn renames(own: &Outline, other: &Outline) -> Renames {
    let mut renames = Renames::new();
    for ImportLine { import, .. } in other.imports.iter().filter(|it| clashes(own, &it.import)) {
        // Mockito's classes inherit each other's static methods.
        let is_alias = import.is_static && import.name.starts_with("org.mockito.");
        let name = import.single().filter(|_| !is_alias || !own.imports_name(import));
        renames.extend(name.map(|(_, name)| (name.to_owned(), import.name.clone())));
    }
    let all = || own.members.iter().chain(&other.members);
    let mut taken: BTreeSet<String> =
        all().flat_map(|it| words(&it.text)).map(str::to_owned).collect();
    for member in &other.members {
        let namesakes = || own.members.iter().filter(|it| it.name() == member.name());
        if namesakes().any(|it| it.shape == member.shape) {
            continue;
        }
        let alike = |class: &Outline| {
            let alike = class.members.iter().filter(|it| it.shape == member.shape);
            alike.map(|it| it.name().to_owned()).collect::<Vec<_>>()
        };
        if let ([twin], [_]) = (&alike(own)[..], &alike(other)[..])
            && (member.part.is_mockito_field() || member.part == Part::SetUp)
            && !other.members.iter().any(|it| words(&it.text).any(|word| word == twin))
        {
            renames.insert(member.name().to_owned(), twin.clone());
            continue;
        }
        let is_taken =
            |name: &&String| own.uses(name) || own.members.iter().any(|it| it.names.contains(name));
        for name in member.names.iter().filter(is_taken) {
            let Some(new) = other_names(name, member.part).find(|it| !taken.contains(it)) else {
                continue;
            };
            taken.insert(new.clone());
            renames.entry(name.clone()).or_insert(new);
        }
    }
    renames
}

fn other_names(name: &str, part: Part) -> impl Iterator<Item = String> {
    let first = match part {
        Part::Test if name.contains('_') => format!("{name}_with_other_values"),
        Part::Test => format!("{name}WithOtherValues"),
        Part::SetUp | Part::Lifecycle => format!("{name}Others"),
        _ if !name.contains(char::is_lowercase) => format!("OTHER_{name}"),
        _ if name.starts_with(char::is_uppercase) => format!("Other{name}"),
        _ => format!("other{}", name.to_upper_camel_case()),
    };
    std::iter::once(first).chain((2..).map(move |number| format!("{name}{number}")))
}

fn renamed(text: &str, renames: &Renames) -> Option<String> {
    let source = outline::parse(text).ok()?;
    let class = test_class(&source)?;
    let members = class.get(Role::Body)?.parts();
    let declarations = members.clone().flat_map(|it| it.all(Role::Declarator).chain([it]));
    let names = free_names(class).chain(declarations.filter_map(|it| it.get(Role::Name)));
    let mut edits: Vec<Edit> =
        names.filter_map(|it| Some(Edit::replace(it.range(), renames.get(it.text())?))).collect();
    let annotations = members.flat_map(Node::annotations);
    let suppliers = annotations.filter(|it| {
        matches!(it.annotation_name(), Some("MethodSource" | "Test" | "DataProvider"))
    });
    for literal in suppliers.flat_map(Node::descendants).filter(|it| it.is(Kind::StringLiteral)) {
        let new = renames.get(literal.text().trim_matches('"'));
        edits.extend(new.map(|new| Edit::replace(literal.range(), format!("\"{new}\""))));
    }
    edited(&source, &edits)
}

/// Those that need a mock which Mockito would also inject into the earlier tests' subject, or a
/// hook that would touch the earlier tests' fields or the world outside.
fn unfit_tests(own: &Outline, other: &Outline) -> BTreeSet<String> {
    let injects = own.members.iter().any(|it| it.part == Part::Injected);
    let disturbs = |member: &Member| match member.part {
        _ if own.has(member) => false,
        Part::Mock => injects,
        Part::Lifecycle => !member.opens_mocks() && touches(own, member),
        _ => false,
    };
    let members = &other.members;
    let roots = || (0..members.len()).filter(|at| members[*at].reaches_out);
    let tests = members.iter().enumerate().filter(|(_, it)| it.part == Part::Test);
    let unfit = tests.filter(|(at, _)| {
        let needed = need::closure(members, roots().chain([*at]));
        members.iter().zip(needed).any(|(member, is_needed)| is_needed && disturbs(member))
    });
    unfit.map(|(_, test)| test.name().to_owned()).collect()
}

fn touches(own: &Outline, hook: &Member) -> bool {
    let mut fields = own.members.iter().filter(|it| it.part.is_field());
    hook.reaches_out || fields.any(|it| hook.uses.contains(it.name()))
}

/// A set-up that would also prepare the earlier tests becomes a helper that only its own call.
fn call_set_up_by_hand(own: &Outline, other: &mut Outline) -> Option<()> {
    let meddles = |it: &Member| {
        let stubs = STUBBERS.iter().any(|name| it.uses.contains(*name));
        it.part == Part::SetUp
            && !own.has(it)
            && (stubs || touches(own, it) || own.superclass.is_some())
    };
    let names: Vec<&str> =
        other.members.iter().filter(|it| meddles(it)).map(Member::name).collect();
    let source = outline::parse(&other.to_string()).ok()?;
    let members = test_class(&source)?.get(Role::Body)?.parts();
    let mut edits = Vec::new();
    for set_up in members.clone().filter(|it| it.name().is_some_and(|name| names.contains(&name))) {
        edits.push(Edit::replace(set_up.start()..set_up.get(Role::Type)?.start(), "private "));
    }
    let may_throw = members.clone().any(|it| {
        it.part(Kind::Throws).is_some() && it.name().is_some_and(|name| names.contains(&name))
    });
    for test in members.filter(|it| Part::is_test(*it) && !names.is_empty()) {
        let body = test.get(Role::Body)?;
        let indent = other.indent().repeat(2);
        let calls: String = names.iter().map(|name| format!("\n{indent}{name}();")).collect();
        if may_throw && test.part(Kind::Throws).is_none() {
            edits.push(Edit::insert(test.get(Role::Parameters)?.end(), " throws Exception"));
        }
        edits.push(Edit::insert(body.start() + 1, calls));
    }
    *other = Outline::parse(&edited(&source, &edits)?).ok()?;
    Some(())
}

/// Takes over the other class's extension or runner, but without strict stubs for earlier tests.
fn start_mockito(own: &mut Outline, other: &mut Outline) {
    let is_started = own.annotations.iter().any(Annotation::starts_mockito)
        || own.members.iter().any(Member::opens_mocks);
    if is_started || !other.members.iter().any(needs_mockito) {
        return;
    }
    let stubs = own.uses("Mockito") || STUBBERS.iter().any(|name| own.uses(name));
    for mut annotation in other.annotations.drain(..).filter(Annotation::starts_mockito) {
        if stubs {
            annotation.text =
                annotation.text.replace("JUnitRunner.class", "JUnitRunner.Silent.class");
        }
        own.annotations.push(annotation);
    }
    if stubs && own.uses("MockitoExtension") && !own.uses("MockitoSettings") {
        let text = "@MockitoSettings(strictness = Strictness.LENIENT)".to_owned();
        own.annotations.push(Annotation { uses: words(&text).map(str::to_owned).collect(), text });
        for name in ["org.mockito.junit.jupiter.MockitoSettings", "org.mockito.quality.Strictness"]
        {
            own.import(Import {
                name: name.into(),
                is_static: false,
                is_wildcard: false,
                is_module: false,
            });
        }
    }
}

fn reindented(text: &str, from: &str, to: &str) -> String {
    if from == to || from.is_empty() || text.contains("\"\"\"") {
        return text.to_owned();
    }
    let lines = text.lines().map(|line| {
        let rest = line.trim_start_matches(from);
        to.repeat((line.len() - rest.len()) / from.len()) + rest
    });
    lines.collect::<Vec<_>>().join("\n")
}

impl Outline {
    fn has(&self, member: &Member) -> bool {
        self.members.iter().any(|it| it.names == member.names && it.shape == member.shape)
    }

    fn imports_name(&self, import: &Import) -> bool {
        let name = |import: &Import| import.single().map(|(_, name)| name.to_owned());
        name(import).is_some() && self.imports.iter().any(|it| name(&it.import) == name(import))
    }

    /// Fields, then set-up, then tests by their method, then helpers.
    fn insert(&mut self, mut member: Member) {
        let is_kin = |it: &Member| {
            it.part == Part::Test && it.subject.is_some() && it.subject == member.subject
        };
        let kin = self.members.iter().rposition(is_kin).filter(|_| member.part == Part::Test);
        let rank = |it: &Member| it.part.max(Part::Injected);
        let before = kin.or_else(|| self.members.iter().rposition(|it| rank(it) <= rank(&member)));
        let at = before.map_or(0, |before| before + 1);
        member.is_spaced |= !member.part.is_field();
        if let Some(next) = self.members.get_mut(at) {
            next.is_spaced |= !next.part.is_field();
        }
        self.members.insert(at, member);
    }

    /// In order, within the group of its nearest relative.
    fn import(&mut self, import: Import) {
        if self.imports.iter().any(|it| it.import == import) {
            return;
        }
        let lines = &mut self.imports;
        let shared = |line: &ImportLine| {
            let pairs = line.import.name.split('.').zip(import.name.split('.'));
            pairs.take_while(|(one, other)| one == other).count()
        };
        let peers =
            lines.iter().enumerate().filter(|(_, it)| it.import.is_static == import.is_static);
        let nearest = peers.clone().map(|(_, it)| shared(it)).max();
        let kin: Vec<_> = peers.filter(|(_, it)| Some(shared(it)) == nearest).collect();
        let after = kin.iter().rfind(|(_, it)| it.import.name < import.name).map(|(at, _)| *at);
        let (at, is_spaced) = match (after, kin.first().map(|(at, _)| *at)) {
            (Some(at), _) => (at + 1, false),
            (None, Some(at)) => (at, std::mem::take(&mut lines[at].is_spaced)),
            (None, None) => (lines.len(), true),
        };
        lines.insert(at, ImportLine { import, is_spaced });
    }
}
