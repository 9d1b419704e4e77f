//! Follows a handler's calls through its own class, the layers and the collaborators in fields.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Application, Layer, Step};
use crate::java::symbols::{Flags, Method, Name, Origin};
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{File, Variable};

/// An end to flows that reach most of a large program.
const MOST_STEPS: usize = 200;

pub(super) struct Tracer<'t, 'a> {
    application: &'t Application,
    /// By number.
    files: &'t [File<'a>],
    callees: FxHashMap<(Name, u32, u32), Vec<Step>>,
}

impl<'t, 'a> Tracer<'t, 'a> {
    pub(super) fn new(application: &'t Application, files: &'t [File<'a>]) -> Self {
        Self { application, files, callees: FxHashMap::default() }
    }

    pub(super) fn steps_from(&mut self, handler: Step) -> Vec<Step> {
        let (mut steps, mut position) = (vec![handler], 0);
        while let Some(step) = steps.get(position).filter(|_| steps.len() < MOST_STEPS) {
            for callee in self.callees_of(step) {
                let is_it = |it: &Step| {
                    (&it.class, &it.method, it.origin)
                        == (&callee.class, &callee.method, callee.origin)
                };
                if !steps.iter().any(is_it) {
                    steps.push(Step { caller: Some(position), ..callee });
                }
            }
            position += 1;
        }
        steps
    }

    fn callees_of(&mut self, step: &Step) -> Vec<Step> {
        let Some(Origin::Source { file: number, node }) = step.origin else { return Vec::new() };
        let Some(file) = self.files.get(number as usize) else { return Vec::new() };
        let application = self.application;
        let work_out = || {
            let body = file.source().node(node).get(Role::Body);
            let code = body.into_iter().flat_map(Node::descendants);
            let calls = code
                .filter(|it| matches!(it.kind(), Kind::MethodInvocation | Kind::MethodReference));
            calls.filter_map(|it| targets(application, file, it, &step.class)).flatten().collect()
        };
        self.callees.entry((step.class.clone(), number, node)).or_insert_with(work_out).clone()
    }
}

/// `running` is the class of `this`.
fn targets<'a>(
    application: &Application,
    file: &File<'a>,
    call: Node<'a>,
    running: &Name,
) -> Option<Vec<Step>> {
    let name = call.name()?;
    let step = |class: &Name, origin| Step {
        class: class.clone(),
        method: name.into(),
        origin,
        caller: None,
    };
    let method = file.likely_method(call).filter(|it| file.locate(it.origin).is_some());
    let object = call.get(Role::Object).filter(|it| !matches!(it.kind(), Kind::This | Kind::Super));
    let Some(object) = object else {
        let method = method.filter(|it| file.is_subclass(running, &it.owner) == Some(true))?;
        let is_super = call.get(Role::Object).is_some_and(|it| it.is(Kind::Super));
        let own = implementation(file, running, &method).filter(|_| !is_super);
        return Some(vec![step(running, Some(own.unwrap_or(method.origin)))]);
    };
    let receiver = file.type_of(object).map(|it| it.erased());
    let receiver: Name = match receiver.as_ref().and_then(|it| it.class_name()) {
        Some(class) => class.into(),
        None => method.as_ref()?.owner.clone(),
    };
    let layer = application.layer(&receiver);
    let Some(method) = method else {
        return (layer == Some(Layer::Repository)).then(|| vec![step(&receiver, None)]);
    };
    let is_held = matches!(file.variable(object), Some(Variable::Field(it)) if !it.flags.has(Flags::ENUM_CONSTANT));
    if layer.is_none() && !is_held {
        return None;
    }
    let is_concrete = |name: &&Name| {
        file.class(name).is_some_and(|it| !it.is_interface() && !it.flags.has(Flags::ABSTRACT))
    };
    let classes = std::iter::once(&receiver).chain(application.subtypes_of(&receiver));
    let found = classes
        .filter(is_concrete)
        .filter_map(|it| Some(step(it, Some(implementation(file, it, &method)?))));
    let found: Vec<Step> = found.collect();
    Some(if found.is_empty() { vec![step(&receiver, Some(method.origin))] } else { found })
}

/// What runs when `method` is called on an object of `class`.
fn implementation(file: &File<'_>, class: &str, method: &Method) -> Option<Origin> {
    let overrides = |other: &Method| {
        let (home, node) = file.locate(other.origin)?;
        let above = file.visit(home, |it| it.overridden_by(node))?;
        let is_alike = !above.is_complete && other.parameters == method.parameters;
        Some(is_alike || above.found.iter().any(|it| it.method.origin == method.origin))
    };
    let ancestry = file.ancestry(class)?;
    let mut all = ancestry.classes.iter().flat_map(|it| it.methods_named(&method.name));
    all.find(|it| it.origin == method.origin || overrides(it) == Some(true)).map(|it| it.origin)
}

impl<'a> File<'a> {
    /// What a call or a method reference invokes. Where the type of an argument isn't known, it is
    /// the only known method that takes so many.
    pub(crate) fn likely_method(&self, call: Node<'a>) -> Option<Arc<Method>> {
        if let Some(resolved) = call.of(Kind::MethodInvocation).and_then(|it| self.call(it)) {
            return Some(Arc::clone(&resolved.method));
        }
        let fits = |it: &Arc<Method>| {
            call.is(Kind::MethodReference)
                || it.is_varargs()
                || it.parameters.len() == call.arguments().count()
        };
        let mut fitting = self.candidates(call)?.found.into_iter().map(|it| it.method).filter(fits);
        fitting.next().filter(|_| fitting.next().is_none())
    }
}
