//! Which creations can move into `this(…)`. There they run before all else that builds the object,
//! and their fields are set after the initialisers.

use super::owner::Owner;
use super::quiet::{is_quiet, is_quietly_built, is_stateless};
use super::sites::{Place, Site, is_only_called, local_for};
use crate::java::symbols::{Flags, Type};
use crate::java::{Access, Meaning, SerialForm};
use crate::restructure::prelude::*;

/// Those that can, in the order in which they run, and a sentence for each of the others.
pub(super) fn sort_out<'s, 'a>(
    file: &File<'a>,
    owner: &Owner<'a>,
    sites: &[&'s Site<'a>],
) -> (Vec<&'s Site<'a>>, Vec<String>) {
    let (mut movable, mut obstacles) = (Vec::new(), Vec::new());
    let mut sort = |site: &'s Site<'a>, is_first: bool| {
        let verdict = check(file, owner, site, is_first);
        match verdict {
            Ok(()) => movable.push(site),
            Err(why) => obstacles.push(format!("`{}` stays, since {why}.", site.class_name())),
        }
        verdict.is_ok()
    };
    let chained = owner.statements().find(|it| it.is(Kind::ExplicitConstructorInvocation));
    let mut is_first = has_quiet_base(file, owner) && chained.is_none_or(|it| is_quiet(file, it));
    for step in owner.initialisers().chain(owner.statements()) {
        let site = sites.iter().find(|it| step.contains(it.creation));
        if !site.is_some_and(|it| sort(it, is_first)) {
            is_first &= is_quiet(file, step);
        }
    }
    for site in sites.iter().filter(|it| matches!(it.place, Place::Methods(_))) {
        sort(site, false);
    }
    (movable, obstacles)
}

fn has_quiet_base<'a>(file: &File<'a>, owner: &Owner<'a>) -> bool {
    let class = file.class_of(owner.body);
    let base = class.as_ref().and_then(|it| it.supertypes.first()?.class_name());
    base.is_some_and(|it| is_quietly_built(file, it))
}

/// `is_first` if nothing that matters runs before it. The error ends a sentence.
fn check<'a>(
    file: &File<'a>,
    owner: &Owner<'a>,
    site: &Site<'a>,
    is_first: bool,
) -> Result<(), &'static str> {
    let ensure = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
    let named = |code: Node<'a>| {
        let all = file.mentions().within(&site.name, code.range()).iter();
        all.filter(|it| !it.names_method()).copied().collect::<Vec<_>>()
    };
    if let Place::Methods(creations) = &site.place {
        check_sharing(file, owner, site, creations)?;
    }
    ensure(
        can_be_built_first(file, owner, site),
        "it is built from what only the object or a call has",
    )?;
    ensure(
        is_first || is_quiet(file, site.creation),
        "creating it earlier could change the order of side effects",
    )?;
    let mut declared =
        owner.root.into_iter().flat_map(Node::descendants).filter(|it| it.declares_local());
    let clashes = declared.any(|it| it.declared_name().is_some_and(|it| it.text() == site.name));
    ensure(!clashes, "the constructor has a variable of its name")?;
    // In the constructor its name will mean the parameter.
    let in_root = owner.root.map(named).unwrap_or_default();
    let is_set_again = in_root.iter().any(|it| {
        let target = it.parent().filter(|_| it.is_qualified()).unwrap_or(*it);
        target.access() != Access::Read && target.parent() != site.creation.parent()
    });
    ensure(!is_set_again, "the constructor sets it twice")?;
    let is_used_early = match site.place {
        Place::Constructor(assignment) => owner
            .root
            .map(named)
            .unwrap_or_default()
            .iter()
            .any(|it| it.start() < assignment.start()),
        _ => owner.initialisers().any(|it| !named(it).is_empty() || may_use_object(file, it)),
    };
    ensure(!is_used_early, "it may be used before the constructor could set it")
}

/// One object would take the place of one for each call.
fn check_sharing<'a>(
    file: &File<'a>,
    owner: &Owner<'a>,
    site: &Site<'a>,
    creations: &[Node<'a>],
) -> Result<(), &'static str> {
    let created = file.resolve(site.written);
    let class = created.as_ref().and_then(Type::class_name).unwrap_or_default();
    if !is_stateless(file, class) || !is_quietly_built(file, class) {
        return Err(
            "each call gets a new one, and it may have state or a constructor with effects",
        );
    }
    let is_alike = |creation: &Node<'a>| {
        let declared = local_for(*creation).map(|it| file.variable_type(it));
        creation.is_written_as(site.creation)
            && is_only_called(file, *creation)
            && declared.is_none_or(|it| it == created)
            && file.source().comments_in(creation.range()).is_empty()
            && creation.descendants().all(|it| file.local(it).is_none())
            && !creation.outermost_member().is_some_and(|it| may_run_on_proxy(owner, it))
    };
    if !creations.iter().all(is_alike) || site.written.is(Kind::GenericType) {
        return Err("the methods create or use it in ways that one field can't serve");
    }
    let locals: Vec<Node<'a>> = creations.iter().filter_map(|it| local_for(*it)).collect();
    let uses = locals
        .iter()
        .flat_map(|it| file.references(*it).into_iter().flatten().chain(it.declared_name()));
    let uses: Vec<Node<'a>> = uses.collect();
    let is_taken = file.mentions().in_code(&site.name).iter().any(|it| !uses.contains(it))
        || !matches!(
            file.variable_named(&site.name, owner.body.children().next().unwrap_or(owner.body)),
            Some(None)
        );
    let shows_fields = file.serial_form(owner.body) != SerialForm::None
        || file.are_fields_listed(owner.body)
        || owner.class.annotation_among("Getter ToString EqualsAndHashCode").is_some();
    match is_taken || shows_fields || !has_quiet_base(file, owner) {
        true => Err("a new field for it could clash, be stored, or be read before it is set"),
        false => Ok(()),
    }
}

/// A proxy can't pass on a final or private method, and so runs it on its own, empty fields.
fn may_run_on_proxy(owner: &Owner<'_>, method: Node<'_>) -> bool {
    let is_way_in = |it: Node<'_>| {
        let is_for_framework = it.annotations().any(|it| !it.is_inert_annotation());
        it.is(Kind::MethodDeclaration)
            && !it.has_modifier("static")
            && (it.has_modifier("final") || (it.has_modifier("private") && is_for_framework))
    };
    is_way_in(method) || (method.has_modifier("private") && owner.body.parts().any(is_way_in))
}

/// Whether its arguments mean the same inside `this(…)`.
fn can_be_built_first<'a>(file: &File<'a>, owner: &Owner<'a>, site: &Site<'a>) -> bool {
    let is_parameter = |name: &str| owner.parameters().any(|it| it.name() == Some(name));
    let means_same = |node: Node<'a>| match file.meaning(node) {
        Some(Meaning::Local(it)) => {
            owner.parameters().any(|own| own == it) && file.is_effectively_final(it) == Some(true)
        }
        Some(Meaning::Field(it, _)) => it.flags.has(Flags::STATIC) && !is_parameter(node.text()),
        meaning => meaning.is_some(),
    };
    // Before Java 8 a diamond isn't inferred from a parameter.
    let needs_target = file.level() < 8 && site.creation.text().contains("<>");
    !needs_target
        && !may_use_object(file, site.creation)
        && site.creation.descendants().all(|it| {
            !matches!(it.kind(), Kind::This | Kind::LambdaExpression)
                && (!it.is_used_as_value() || means_same(it))
        })
}

/// Whether it may run a method of the object that is being built, or hand that on.
fn may_use_object<'a>(file: &File<'a>, code: Node<'a>) -> bool {
    code.descendants().any(|node| match node.kind() {
        Kind::This => {
            !node.parent().is_some_and(|it| it.is(Kind::FieldAccess) && node.previous().is_none())
        }
        Kind::Super => !node.parent().is_some_and(|it| it.is(Kind::Wildcard)),
        Kind::TypeBody => true,
        Kind::MethodInvocation if node.get(Role::Object).is_none() => {
            // A logger's name is often taken from `getClass()`, which reads no field.
            let is_harmless = node.name() == Some("getClass") && code.is(Kind::MethodInvocation);
            !is_harmless && !file.likely_method(node).is_some_and(|it| it.is_static())
        }
        Kind::ObjectCreationExpression => {
            let created = node.get(Role::Type).and_then(|it| file.resolve(it));
            let class = created.and_then(|it| file.class(it.class_name()?));
            let declaration = class
                .filter(|it| !it.flags.has(Flags::STATIC))
                .and_then(|it| file.locate(it.origin));
            declaration.is_some_and(|(_, it)| it.enclosing(Kind::TypeBody).is_some())
        }
        _ => false,
    })
}
