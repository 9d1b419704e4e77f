//! What ties statements to the method that they stand in, data and control flow aside.

use super::{Body, Obstacle, Region, TypeText};
use crate::java::symbols::Flags;
use crate::java::{Access, Meaning};
use crate::restructure::prelude::{File, Kind, Node, Role};

/// Their results depend on the method or class that calls them, or on the depth of the stack.
const STACK_READERS: [&str; 10] = [
    "MethodHandles",
    "StackWalker",
    "dumpStack",
    "getCallerClass",
    "getCallerFrame",
    "getClassContext",
    "getEnclosingClass",
    "getEnclosingConstructor",
    "getEnclosingMethod",
    "getStackTrace",
];

impl<'a> Region<'a> {
    pub(super) fn check_hazards(&self, file: &File<'a>, body: &Body<'a>) -> Result<(), Obstacle> {
        if self.member.is(Kind::ConstructorDeclaration) {
            self.check_constructor(file)?;
        }
        for node in self.nodes() {
            if node.kind().is_identifier() && STACK_READERS.contains(&node.text()) {
                return Err(format!("`{}` would see another method on the stack.", node.text()));
            }
            if node.is(Kind::Annotation) && node.annotation_name() == Some("Cleanup") {
                return Err("`@Cleanup` would close its variable earlier.".into());
            }
            if is_stored_by_method(file, node) {
                return Err(
                    "It has a serialisable lambda or class, whose name would change.".into()
                );
            }
        }
        for local_type in &body.local_types {
            let name = local_type.name().unwrap_or_default();
            let mut mentions = file.mentions().within(name, self.member.range()).iter();
            let signature = self.signature_types().filter_map(TypeText::node);
            if mentions.any(|it| self.contains(*it) != self.contains(*local_type))
                || signature.flat_map(Node::segments).any(|it| it == name)
            {
                return Err(format!("It shares the local class `{name}` with the code around it."));
            }
        }
        Ok(())
    }

    fn check_constructor(&self, file: &File<'a>) -> Result<(), Obstacle> {
        let block = self.member.get(Role::Body);
        let chained = block.and_then(|it| it.part(Kind::ExplicitConstructorInvocation));
        if chained.is_some_and(|it| it.end() > self.first.start()) {
            return Err("No method of the object can run before `this(…)` or `super(…)`.".into());
        }
        let names =
            self.nodes().filter(|it| matches!(it.kind(), Kind::Identifier | Kind::FieldAccess));
        // Lombok makes fields final without the word.
        let class = self.member.ancestors().nth(1);
        let mut annotations = class.into_iter().flat_map(Node::annotations);
        let all_final =
            annotations.any(|it| matches!(it.annotation_name(), Some("Value" | "FieldDefaults")));
        for target in names.filter(|it| it.access() == Access::Write) {
            if matches!(file.meaning(target), Some(Meaning::Field(it, _)) if all_final || it.flags.has(Flags::FINAL))
            {
                return Err(format!("Only a constructor may assign `{}`.", target.text()));
            }
        }
        Ok(())
    }
}

fn is_stored_by_method<'a>(file: &File<'a>, node: Node<'a>) -> bool {
    const SERIALIZABLE: &str = "java.io.Serializable";
    match node.kind() {
        Kind::TypeBody => file.is_serialisable_closure(node),
        Kind::LambdaExpression | Kind::MethodReference => {
            let cast = node.wrapped().parent().filter(|it| it.is(Kind::CastExpression));
            cast.is_some_and(|it| it.all(Role::Type).count() > 1)
                || file.expected_type(node).and_then(|it| file.is_a(&it, SERIALIZABLE))
                    == Some(true)
        }
        _ => false,
    }
}
