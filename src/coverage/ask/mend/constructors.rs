//! Fits the arguments of `new` to a constructor that the project's class really has.

use crate::java::symbols::{Class, Flags, Method, Origin, Primitive, Type};
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Argument, Edit, File, Unit};

/// Each edit comes with the whole new expression.
pub(super) fn fitted(
    file: &File<'_>,
    example: Option<&Unit>,
    has_mockito: bool,
) -> Vec<(Edit, String)> {
    let (fitter, mut fitted) =
        (Fitter { file, example, has_mockito }, Vec::<(Edit, String)>::new());
    for creation in file.nodes(Kind::ObjectCreationExpression) {
        let is_inside_another =
            fitted.last().is_some_and(|(it, _)| creation.start() < it.range.end);
        fitted.extend(fitter.fit(*creation).filter(|_| !is_inside_another));
    }
    fitted
}

struct Fitter<'a, 'f> {
    file: &'a File<'f>,
    example: Option<&'a Unit>,
    has_mockito: bool,
}

impl<'f> Fitter<'_, 'f> {
    fn fit(&self, creation: Node<'f>) -> Option<(Edit, String)> {
        let (written, list) = (creation.get(Role::Type)?, creation.get(Role::Arguments)?);
        let class = self.file.class(self.file.resolve(written)?.class_name()?)?;
        let given: Vec<Node<'f>> = creation.arguments().collect();
        let constructors: Vec<&Method> = callable(&class, &self.file.unit.package).collect();
        let may_apply = |it: &&Method| {
            it.is_varargs()
                || (it.parameters.len() == given.len()
                    && given
                        .iter()
                        .zip(&it.parameters)
                        .all(|(a, p)| self.fits(*a, p) != Some(false)))
        };
        let is_known = class.is_complete && matches!(class.origin, Origin::Source { .. });
        if !is_known || constructors.iter().any(may_apply) {
            return None;
        }
        let placings = constructors.iter().map(|it| (it, self.placed(&given, &it.parameters)));
        let (constructor, placed) = placings.max_by_key(|(_, placed)| {
            (placed.iter().flatten().count(), std::cmp::Reverse(placed.len()))
        })?;
        let shown = self.shown(written, placed.len());
        let arguments =
            placed.iter().zip(&constructor.parameters).enumerate().map(|(at, (own, wanted))| {
                let own = own.map(|it| it.text().to_owned());
                own.or_else(|| self.variable(creation, wanted))
                    .or_else(|| shown.get(at).copied().flatten().map(str::to_owned))
                    .unwrap_or_else(|| self.stand_in(wanted))
            });
        let text = format!("({})", arguments.collect::<Vec<_>>().join(", "));
        let whole = format!("new {}{text}", written.text());
        Some((Edit::replace(list.range(), text), whole))
    }

    fn fits(&self, argument: Node<'f>, wanted: &Type) -> Option<bool> {
        let Argument::Value(given) = self.file.argument(argument) else { return None };
        self.file.is_assignable(&given.erased(), &wanted.erased())
    }

    /// For each parameter, the first argument left that fits it.
    fn placed(&self, given: &[Node<'f>], parameters: &[Type]) -> Vec<Option<Node<'f>>> {
        let (mut left, mut placed) = (given.to_vec(), vec![None; parameters.len()]);
        for is_sure in [true, false] {
            for (place, wanted) in placed.iter_mut().zip(parameters).filter(|(it, _)| it.is_none())
            {
                let suits = |it: &Node<'f>| self.fits(*it, wanted) == is_sure.then_some(true);
                *place = left.iter().position(suits).map(|at| left.remove(at));
            }
        }
        placed
    }

    /// A collaborator of just that type, which the test has at hand.
    fn variable(&self, at: Node<'f>, wanted: &Type) -> Option<String> {
        wanted.class_name().filter(|name| !name.starts_with("java.lang."))?;
        let declarators = self.file.nodes(Kind::VariableDeclarator).iter().rev();
        let mut in_scope = declarators.filter(|it| {
            it.end() < at.start()
                && it.parent().and_then(Node::parent).is_some_and(|it| it.contains(at))
        });
        let is_wanted = |it: &&Node<'f>| {
            let written = it.parent().and_then(|it| it.get(Role::Type));
            written
                .and_then(|it| self.file.resolve(it))
                .is_some_and(|it| it.erased() == wanted.erased())
        };
        in_scope.find(is_wanted)?.name().map(str::to_owned)
    }

    /// The arguments that the passing test gives the same class, where they name no variable.
    fn shown(&self, written: Node<'_>, count: usize) -> Vec<Option<&str>> {
        let mut nodes = self.example.iter().flat_map(|it| it.source.root().descendants());
        let same = nodes.find(|it| {
            it.is(Kind::ObjectCreationExpression)
                && it.get(Role::Type).is_some_and(|it| it.is_written_as(written))
                && it.arguments().count() == count
        });
        let is_variable = |it: Node<'_>| {
            it.is(Kind::Identifier)
                && it.role() != Some(Role::Name)
                && it.text().starts_with(char::is_lowercase)
        };
        let arguments = same.into_iter().flat_map(Node::arguments);
        arguments.map(|it| (!it.descendants().any(is_variable)).then(|| it.text())).collect()
    }

    fn stand_in(&self, wanted: &Type) -> String {
        let plain = match (wanted.unboxed().or(wanted.primitive()), wanted.class_name()) {
            (Some(Primitive::Boolean), _) => "false",
            (Some(Primitive::Char), _) => "'a'",
            (Some(Primitive::Byte), _) => "(byte) 1",
            (Some(Primitive::Short), _) => "(short) 1",
            (Some(Primitive::Int), _) => "1",
            (Some(Primitive::Long), _) => "1L",
            (Some(Primitive::Float), _) => "1.0f",
            (Some(Primitive::Double), _) => "1.0",
            (_, Some(Type::STRING)) => "\"text\"",
            (_, Some("java.math.BigDecimal")) => "BigDecimal.ONE",
            (_, Some("java.util.List" | "java.util.Collection")) => "new ArrayList<>()",
            (_, Some("java.util.Set")) => "new HashSet<>()",
            (_, Some("java.util.Map")) => "new HashMap<>()",
            (_, Some(name))
                if self.has_mockito
                    && self.file.class(name).is_some_and(|it| it.is_interface()) =>
            {
                return format!("mock({}.class)", wanted.erased());
            }
            _ => "null",
        };
        plain.to_owned()
    }
}

fn callable<'a>(class: &'a Class, package: &'a str) -> impl Iterator<Item = &'a Method> {
    let all = class.methods_named(Method::CONSTRUCTOR).iter().map(|it| &**it);
    all.filter(move |it| {
        it.flags.has(Flags::PUBLIC) || (&*class.package == package && !it.flags.has(Flags::PRIVATE))
    })
}
