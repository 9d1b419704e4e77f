use crate::java::symbols::{Method, Origin};
use crate::java::{Argument, Meaning, Signature, Unit};
use crate::rules::prelude::*;
use crate::rules::shared::columns::fits;
use crate::rules::shared::functions::{alone_in_call, keeps_target, may_be_serialized};
use crate::rules::shared::spelling::spell;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "method-reference",
    stage: Stage::Modernize,
    title: "Use method references",
    why: "These lambdas only pass their parameters on to one method, which `::` says directly. The \
          same method is called on the same object.",
    since: 8,
    also: &["pmd:LambdaCanBeMethodReference", "sonar:S1612", "Convert2MethodRef"],
    habit: Some(Habit { tally, percent: 50 }),
    looks_at: &[Kind::LambdaExpression],
    check,
    ..Rule::SAFE
};

/// Classes and packages with methods that look at who calls them. Loggers do too.
const CALLER_SENSITIVE: [&str; 15] = [
    "java.lang.Class",
    "java.lang.Module",
    "java.lang.Package",
    "java.lang.Runtime",
    "java.lang.StackWalker",
    "java.lang.System",
    "java.lang.Thread",
    "java.lang.invoke.",
    "java.lang.reflect.",
    "java.security.AccessController",
    "java.sql.DriverManager",
    "java.util.ResourceBundle",
    "java.util.ServiceLoader",
    "jdk.internal.",
    "sun.reflect.",
];

/// Replaces a lambda that only passes its parameters on with a method reference.
///
/// # Why it is safe
/// A reference evaluates its receiver at once, so that must be `this` or a local that holds one
/// new object for good. No other method of the name could be meant, and the call that takes the
/// lambda keeps its overload, as do those around it.
///
/// # Left alone
/// Fields, parameters and calls as receivers, `System.out` among them; generic, variable-arity,
/// protected and caller-sensitive methods; parameters whose types are written or inferred from the
/// lambda's own call; serialisable lambdas; types that the file can't name.
///
/// # Example
/// ```java,before
/// void dropEmpty(List<String> lines) {
///     lines.removeIf(line -> line.isEmpty());
/// }
/// ```
/// ```java,after
/// void dropEmpty(List<String> lines) {
///     lines.removeIf(String::isEmpty);
/// }
/// ```
fn check<'a>(cx: &Context<'a>, lambda: Node<'a>) -> Option<Change> {
    let (call, is_unbound) = forwarded(lambda)?;
    let given = lambda.parameters().map(|it| cx.variable_type(it).filter(is_settled));
    let given: Vec<Type> = given.collect::<Option<_>>()?;
    let (method, all) = (&cx.call(call)?.method, cx.candidates(call)?);
    let owner = cx.class(&method.owner)?;
    let is_visible = owner.flags.has(Flags::PUBLIC) || owner.package == cx.unit.package;
    // After a type, a name may mean a static method, or an instance method of the first parameter.
    let other_arity = match is_unbound {
        true => Some(given.len()),
        false => given.len().checked_sub(1).filter(|_| method.is_static()),
    };
    let is_rival = |it: &Signature| {
        let mut pairs = given.iter().skip(usize::from(!is_unbound)).zip(&it.method.parameters);
        let is_ruled_out = |(given, wanted): (&Type, &Type)| {
            cx.is_assignable(&given.erased(), &wanted.erased()) == Some(false)
        };
        it.method.is_varargs()
            || (Some(it.parameters.len()) == other_arity && !pairs.any(is_ruled_out))
    };
    if !all.is_complete
        || all.found.iter().any(is_rival)
        || (given.is_empty() && may_settle_outer_overload(cx, lambda))
        || !method.type_parameters.is_empty()
        || method.flags.has(Flags::PROTECTED)
        || !is_visible
        || minds_its_caller(method)
    {
        return None;
    }
    let text = match call.kind() {
        Kind::ObjectCreationExpression => format!("{}::new", created(cx, lambda, call)?),
        _ if is_unbound => {
            format!("{}::{}", receiver_type(cx, lambda, given.first()?, method)?, method.name)
        }
        _ => format!("{}::{}", receiver(cx, call, method)?, method.name),
    };
    let message = format!("this lambda does no more than {}", quote(&text));
    ((text.len() <= lambda.text().len() || fits(cx.source(), lambda.range(), &text))
        && keeps_target(cx, lambda, Argument::MethodReference)
        && !may_be_serialized(cx, lambda))
    .then(|| alone_in_call(cx, lambda, Change::replacing(lambda, text, message)))
}

/// The call that gets all the parameters in order, and whether the first is its receiver.
fn forwarded(lambda: Node<'_>) -> Option<(Node<'_>, bool)> {
    let call = lambda.get(Role::Body)?;
    let is_call = matches!(call.kind(), Kind::MethodInvocation | Kind::ObjectCreationExpression);
    if !is_call || call.get(Role::TypeArguments).is_some() || call.part(Kind::Super).is_some() {
        return None;
    }
    let (names, passed) = (lambda.parameters().map(Node::text), call.arguments().map(Node::text));
    let receiver = call.get(Role::Object).map(Node::text);
    if names.clone().eq(passed.clone()) {
        return names.clone().all(|it| Some(it) != receiver).then_some((call, false));
    }
    names.eq(receiver.into_iter().chain(passed)).then_some((call, true))
}

/// In `print(make(() -> new A()))` the lambda's result picks the `print`. That of `A::new` may be
/// looked at only afterwards (JLS 15.12.2.2).
fn may_settle_outer_overload<'a>(cx: &Context<'a>, lambda: Node<'a>) -> bool {
    let mut calls = lambda
        .ancestors()
        .take_while(|it| it.role() != Some(Role::Object) && !it.is(Kind::TypeBody))
        .filter_map(|it| it.of(Kind::ArgumentList)?.parent());
    let is_inferred = |call: Node<'a>| {
        !call.is(Kind::MethodInvocation)
            || cx.call(call).is_none_or(|it| !it.method.type_parameters.is_empty())
    };
    let is_overloaded = |call: Node<'a>| {
        let count = call.arguments().count();
        let has_room = |it: &&Signature| it.parameters.len() == count || it.method.is_varargs();
        cx.candidates(call)
            .is_none_or(|all| !all.is_complete || all.found.iter().filter(has_room).count() > 1)
    };
    calls.next().is_some_and(is_inferred) && calls.any(is_overloaded)
}

/// Compilers mistranslate references whose parameters have intersection types.
fn is_settled(given: &Type) -> bool {
    given.is_exact() && !matches!(given, Type::Variable(it) if it.bounds.len() > 1)
}

fn minds_its_caller(method: &Method) -> bool {
    let is_harmless = matches!(&*method.name, "getName" | "getSimpleName" | "isInstance" | "cast");
    let is_listed = CALLER_SENSITIVE.iter().any(|it| method.owner.starts_with(it));
    let logs = method.owner.contains(".log") || method.owner.contains("Logger");
    (is_listed && !is_harmless) || logs || matches!(&*method.name, "getClass" | "clone")
}

fn created<'a>(cx: &Context<'a>, lambda: Node<'a>, creation: Node<'a>) -> Option<&'a str> {
    let [written, _] = creation.exactly()?;
    let class = cx.class(cx.resolve(written)?.class_name()?)?;
    let is_top_level = match cx.locate(class.origin) {
        Some((_, declaration)) => declaration.parent()?.is(Kind::Program),
        None => *class.name.rsplit_once('.')?.0 == *class.package,
    };
    let name = match written.of(Kind::GenericType) {
        // `ArrayList::new` infers as a diamond does.
        Some(generic) if generic.last_part()?.first_part().is_none() => {
            generic.first_part().filter(|_| lambda.parameters().next().is_none())?
        }
        Some(_) => return None,
        None => Some(written).filter(|_| class.type_parameters.is_empty())?,
    };
    let is_free = is_top_level || (class.flags.has(Flags::STATIC) && !class.name.contains('#'));
    is_free.then(|| name.text())
}

fn receiver_type<'a>(
    cx: &Context<'a>,
    lambda: Node<'a>,
    given: &Type,
    method: &Method,
) -> Option<String> {
    let has_wildcard = given.arguments().iter().any(|it| matches!(it, Type::Wildcard(..)));
    let is_plain = given.class_name().is_some()
        && !method.is_static()
        && !(has_wildcard && method.result != method.result.erased());
    is_plain.then(|| unobscured(cx, &given.erased(), lambda))?
}

fn unobscured<'a>(cx: &Context<'a>, class: &Type, at: Node<'a>) -> Option<String> {
    let name = spell(cx, class, at)?;
    cx.variable_named(name.split('.').next()?, at).flatten().is_none().then_some(name)
}

fn receiver<'a>(cx: &Context<'a>, call: Node<'a>, method: &Method) -> Option<String> {
    let Some(object) = call.get(Role::Object) else {
        let own = cx.class_around(call)?;
        let members = cx.methods(&own.own_type(), &method.name);
        members.found.first().filter(|_| matches!(method.origin, Origin::Source { .. }))?;
        return match method.is_static() {
            true => unobscured(cx, &own.own_type().erased(), call),
            false => Some("this".to_owned()),
        };
    };
    let is_fixed = match cx.meaning(object) {
        Some(Meaning::Type(_)) => true,
        _ if method.is_static() => false,
        Some(Meaning::Local(declaration)) => {
            let value = declaration.of(Kind::VariableDeclarator)?.get(Role::Value)?;
            value.is(Kind::ObjectCreationExpression) && value.get(Role::Body).is_none()
        }
        _ => object.is(Kind::This),
    };
    is_fixed.then(|| object.text().to_owned())
}

fn tally(unit: &Unit) -> Vec<Tally> {
    let places = unit.source.root().descendants().filter_map(|node| match node.kind() {
        Kind::MethodReference => Some(true),
        Kind::LambdaExpression => forwarded(node).map(|_| false),
        _ => None,
    });
    vec![places.collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn calls_the_same_method_on_the_same_object() {
        let class = |body: &str| {
            format!(
                "import java.util.*;\nimport java.util.function.*;\nclass Subject {{\n\
                 String field; void own(String s) {{}} static void shared(String s) {{}}\n\
                 static void many(String... all) {{}} <T> T make(Supplier<T> s) {{ return null; }}\n\
                 void g(Consumer<String> c) {{}} void g(BiConsumer<String, String> c) {{}}\n\
                 void f(List<String> all, Map<Long, Long> map) {{ var b = new StringBuilder();\n\
                 {body}\n}} }}"
            )
        };
        let turns = |around: &str, before, after| {
            rewrites(&class(&around.replace('$', before)), &class(&around.replace('$', after)))
        };
        let keeps = |body| leaves(&class(body));
        assert_rule(
            &super::RULE,
            &[
                turns("all.forEach($);", "s -> own(s)", "this::own"),
                turns("all.forEach($);", "s -> shared(s)", "Subject::shared"),
                turns("all.forEach($);", "s -> b.append(s)", "b::append"),
                turns("all.sort($);", "(x, y) -> x.compareTo(y)", "String::compareTo"),
                turns("map.entrySet().stream().map($);", "e -> e.getKey()", "Map.Entry::getKey"),
                turns("Supplier<List<Long>> s = $;", "() -> new ArrayList<>()", "ArrayList::new"),
                turns("all.replaceAll($);", "s -> s.toUpperCase()", "String::toUpperCase"),
                keeps("System.out.println(make(() -> new StringBuilder()));"),
                keeps("all.sort((x, y) -> y.compareTo(x));"),
                keeps("all.removeIf(s -> field.equals(s));"),
                keeps("all.removeIf(s -> all.contains(s));"),
                keeps("all.removeIf(s -> s.equals(s));"),
                keeps("all.forEach(s -> System.out.println(s));"),
                keeps("all.forEach(s -> many(s));"),
                keeps("all.forEach(s -> System.loadLibrary(s));"),
                keeps("Function<Integer, String> t = n -> n.toString();"),
                keeps("Function<Integer, String> t = n -> Integer.toString(n);"),
                keeps("g(s -> own(s));"),
                keeps("Object o = (Consumer<String> & java.io.Serializable) s -> own(s);"),
                keeps("new Object() { void h() { all.forEach(s -> own(s)); } };"),
            ],
        );
    }
}
