//! The calls that reach members without spelling their names, and the classes that each reaches.

use super::origins::{Sought, Trail};
use super::reach::Reach;
use super::survey::Survey;
use crate::java::File;
use crate::java::symbols::{Method, Origin};
use crate::java::syntax::{Kind, Node, Role};

#[derive(Clone, Copy, PartialEq)]
enum Members {
    Fields,
    /// Those of an object, and of all that it holds.
    Contents,
    Methods,
    Constructors,
    Types,
}

#[derive(Clone, Copy)]
enum Place {
    Receiver,
    First,
    Second,
    Last,
    /// An argument of the call that starts the chain, as in `assertThat(x).…`.
    Asserted,
}

#[derive(Clone, Copy)]
pub(super) struct Sink {
    members: Members,
    subject: Place,
    /// Without one, it reaches them all.
    name: Option<Place>,
    /// The JDK has harmless methods of the same name.
    is_of_library: bool,
}

impl Sink {
    pub(super) fn named(method: &str) -> Option<Self> {
        use {Members::*, Place::*};
        let (members, subject, name, is_of_library) = match method {
            "getDeclaredFields" => (Fields, Receiver, None, false),
            "getDeclaredMethods" => (Methods, Receiver, None, false),
            "getDeclaredConstructor" | "getDeclaredConstructors" => {
                (Constructors, Receiver, None, false)
            }
            "findConstructor" => (Constructors, First, None, false),
            "getDeclaredClasses" | "getNestMembers" => (Types, Receiver, None, false),
            "getDeclaredField" => (Fields, Receiver, Some(First), false),
            "getDeclaredMethod" => (Methods, Receiver, Some(First), false),
            "findVirtual" | "findStatic" | "findSpecial" | "bind" => {
                (Methods, First, Some(Second), false)
            }
            "findGetter"
            | "findSetter"
            | "findStaticGetter"
            | "findStaticSetter"
            | "findVarHandle"
            | "findStaticVarHandle" => (Fields, First, Some(Second), false),
            "newUpdater" => (Fields, First, Some(Last), false),
            "getAllFields"
            | "getAllFieldsList"
            | "doWithFields"
            | "doWithLocalFields"
            | "shallowCopyFieldState" => (Fields, First, None, true),
            "getAllDeclaredMethods"
            | "getUniqueDeclaredMethods"
            | "getAllMethods"
            | "doWithMethods"
            | "doWithLocalMethods" => (Methods, First, None, true),
            "findField" | "getField" | "setField" | "readField" | "writeField"
            | "readDeclaredField" | "writeDeclaredField" | "readStaticField"
            | "writeStaticField" | "getInternalState" | "setInternalState" => {
                (Fields, First, Some(Second), true)
            }
            "findMethod" | "invokeMethod" => (Methods, First, Some(Second), true),
            "toJson"
            | "toJsonTree"
            | "toXML"
            | "reflectionToString"
            | "reflectionEquals"
            | "reflectionHashCode"
            | "reflectionCompare"
            | "refEq"
            | "assertReflectionEquals"
            | "ReflectionToStringBuilder" => (Contents, First, None, true),
            "fromJson" | "writeClassAndObject" => (Contents, Last, None, true),
            "usingRecursiveComparison"
            | "usingRecursiveFieldByFieldElementComparator"
            | "isEqualToComparingFieldByField"
            | "hasNoNullFieldsOrProperties" => (Contents, Asserted, None, true),
            _ => return None,
        };
        Some(Self { members, subject, name, is_of_library })
    }
}

impl Place {
    fn in_call(self, call: Node<'_>) -> Option<Node<'_>> {
        match self {
            Self::Receiver => call.get(Role::Object),
            Self::First => call.arguments().next(),
            Self::Second => call.arguments().nth(1),
            Self::Last => call.arguments().last(),
            Self::Asserted => {
                let chain = std::iter::successors(Some(call), |it| {
                    it.get(Role::Object)?.of(Kind::MethodInvocation)
                });
                chain.last()?.arguments().next()
            }
        }
    }
}

impl Survey {
    /// Takes a call, a `new` or a method reference.
    pub(super) fn add_reflection<'a>(&mut self, file: &File<'a>, call: Node<'a>, sink: Sink) {
        let is_reference = call.is(Kind::MethodReference);
        let (subject, name) = (sink.subject.in_call(call), sink.name.map(|it| it.in_call(call)));
        if !is_reference && (subject.is_none() || name == Some(None)) {
            return;
        }
        // What a method of the project does is seen in its body.
        let is_elsewhere = |method: &Method| match method.origin {
            _ if method.owner.starts_with("java.") => sink.is_of_library,
            origin => origin != Origin::Jar,
        };
        let is_another = match is_reference {
            true => file.candidates(call).is_some_and(|all| {
                all.is_complete && all.found.iter().all(|it| is_elsewhere(&it.method))
            }),
            false => file.call(call).is_some_and(|it| is_elsewhere(&it.method)),
        };
        if is_another || name.flatten().is_some_and(|name| self.is_spelled_out(file, name)) {
            return;
        }
        let mut reaches: Vec<&mut Reach> = match sink.members {
            Members::Fields if skips_statics(call) => vec![&mut self.instance_fields],
            Members::Fields => vec![&mut self.instance_fields, &mut self.static_fields],
            Members::Contents => vec![&mut self.dumped],
            Members::Methods => vec![&mut self.methods],
            Members::Constructors if wants_no_parameters(call) => return,
            Members::Constructors => vec![&mut self.constructors],
            Members::Types => vec![&mut self.member_types],
        };
        if reaches.iter().all(|it| it.is_everything()) {
            return;
        }
        let sought =
            if sink.members == Members::Contents { Sought::Contents } else { Sought::Class };
        let mut trail = Trail::default();
        if subject.filter(|_| !is_reference).and_then(|it| trail.follow(file, it, sought)).is_none()
        {
            trail.classes.add_everything();
        }
        reaches.iter_mut().for_each(|reach| reach.add_all(&trail.classes));
    }

    /// Whether every name that `name` can hold is written in the project, or isn't a name at all.
    fn is_spelled_out<'a>(&mut self, file: &File<'a>, name: Node<'a>) -> bool {
        if file.type_of(name).is_some_and(|it| it.primitive().is_some()) {
            return true;
        }
        let mut trail = Trail::default();
        let is_spelled = trail.follow(file, name, Sought::Name).is_some();
        trail.names.iter().for_each(|name| self.add_text(name, true));
        is_spelled
    }
}

fn wants_no_parameters(call: Node<'_>) -> bool {
    call.is(Kind::MethodInvocation)
        && call.name() == Some("getDeclaredConstructor")
        && call.arguments().next().is_none()
}

/// Whether the call feeds a loop whose first act is to pass over static fields.
fn skips_statics(call: Node<'_>) -> bool {
    let skips = || {
        let each = call.parent()?.of(Kind::EnhancedForStatement)?;
        let (field, body) = (each.name()?, each.get(Role::Body)?);
        let test = first_statement(body)?.of(Kind::IfStatement)?;
        let is_static = |it: Node<'_>| {
            let modifiers = it.arguments().next().filter(|it| it.name() == Some("getModifiers"));
            it.name() == Some("isStatic")
                && modifiers
                    .and_then(|it| it.get(Role::Object))
                    .is_some_and(|it| it.text() == field)
        };
        let is_not_static = |it: Node<'_>| {
            it.operator() == Some("!")
                && it.get(Role::Operand).is_some_and(|it| is_static(it.bare()))
        };
        let condition = test.get(Role::Condition)?;
        let action = first_statement(test.get(Role::Consequence)?)?;
        let is_all =
            (test == body || test.next().is_none()) && test.get(Role::Alternative).is_none();
        Some(
            (action.is(Kind::ContinueStatement) && has_operand(condition, "||", &is_static))
                || (is_all && has_operand(condition, "&&", &is_not_static)),
        )
    };
    skips() == Some(true)
}

fn first_statement(body: Node<'_>) -> Option<Node<'_>> {
    if body.is(Kind::Block) { body.first_part() } else { Some(body) }
}

fn has_operand(chain: Node<'_>, operator: &str, test: &dyn Fn(Node<'_>) -> bool) -> bool {
    let chain = chain.bare();
    match chain.operator() == Some(operator) {
        true => chain.parts().any(|it| has_operand(it, operator, test)),
        false => test(chain),
    }
}
