//! What a call or a `new` tells the survey.

use super::reflection::Sink;
use super::survey::Survey;
use crate::java::File;
use crate::java::symbols::Origin;
use crate::java::syntax::{Kind, Node, Role};

/// They take a class, and leave its fields alone.
const CLASS_TAKERS: &str = "getLogger getLog mock mockStatic spy any isA assertThrows \
    assertThrowsExactly assertInstanceOf assertEquals assertSame isInstanceOf instanceOf \
    isExactlyInstanceOf thenThrow doThrow expect getBean run";

impl Survey {
    pub(super) fn add_call<'a>(&mut self, file: &File<'a>, call: Node<'a>) {
        let Some(name) = call.name() else { return };
        let text = file.source().text();
        let imports = |start| file.unit.imports.iter().any(|(_, it)| it.name.starts_with(start));
        let is_on =
            |class: &str| call.get(Role::Object).is_some_and(|it| it.text().ends_with(class));
        match name {
            "getParameters" if call.arguments().next().is_none() && !self.reads_parameter_names => {
                let owner = file
                    .candidates(call)
                    .and_then(|all| Some(all.found.first()?.method.owner.clone()));
                self.reads_parameter_names = match owner {
                    Some(owner) => owner.starts_with("java.lang.reflect."),
                    None => text.contains("java.lang.reflect") || text.contains("getDeclared"),
                };
            }
            "getParameterNames" | "lookupParameterNames" => {
                self.reads_parameter_names |=
                    call.arguments().next().is_some() || imports("org.aspectj");
            }
            "getEnclosingMethod" | "getSourceMethodName" => self.reads_method_names = true,
            "getMethodName" if !self.reads_method_names => {
                self.reads_method_names =
                    text.contains("StackTrace") || text.contains("StackWalker");
            }
            // An element's text has the name too.
            "getStackTrace" if call.parent().is_some_and(|it| it.is(Kind::ArrayAccess)) => {
                self.reads_method_names = true;
            }
            "forName" | "loadClass" | "findClass" if !is_on("Charset") => {
                let is_computed =
                    call.arguments().next().is_some_and(|it| file.constant(it).is_none());
                self.loads_computed_classes |= is_computed;
            }
            "bind" if !text.contains("java.lang.invoke") => {}
            "weakKeys" | "weakValues" | "softValues" => self.has_weak_references = true,
            "create" if is_on("Cleaner") => self.has_weak_references = true,
            // These turn a mapper from properties to fields, wherever it is then used.
            "setVisibility" | "withFieldVisibility" | "visibility"
                if text.contains(".jackson.") =>
            {
                self.dumped.add_everything();
            }
            "setFieldMatchingEnabled" | "setBeanAccess" => self.dumped.add_everything(),
            _ => {
                let name =
                    if is_on("ReflectionToStringBuilder") { "reflectionToString" } else { name };
                Sink::named(name)
                    .into_iter()
                    .for_each(|sink| self.add_reflection(file, call, sink));
            }
        }
    }

    pub(super) fn add_creation<'a>(&mut self, file: &File<'a>, creation: Node<'a>) {
        let Some(written) = creation.get(Role::Type) else { return };
        let raw = written.of(Kind::GenericType).and_then(Node::first_part).unwrap_or(written);
        match raw.segments().last().unwrap_or_default() {
            "WeakReference" | "SoftReference" | "PhantomReference" | "WeakHashMap" => {
                self.has_weak_references = true;
            }
            "TypeToken" | "TypeReference" | "ParameterizedTypeReference" | "GenericType" => {
                self.mapped.add_written(written);
            }
            "Kryo" | "XStream" => self.dumped.add_everything(),
            name => {
                Sink::named(name).into_iter().for_each(|it| self.add_reflection(file, creation, it))
            }
        }
    }
}

pub(super) fn is_given_to_library<'a>(file: &File<'a>, literal: Node<'a>) -> bool {
    let call = literal.parent().filter(|it| it.is(Kind::ArgumentList)).and_then(Node::parent);
    call.is_some_and(|call| {
        !CLASS_TAKERS.split(' ').any(|it| Some(it) == call.name())
            && file.call(call).is_none_or(|it| it.method.origin == Origin::Jar)
    })
}
