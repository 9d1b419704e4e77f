use crate::java::Argument;
use crate::java::symbols::ClassKind;
use crate::rules::prelude::*;
use crate::rules::shared::anonymous;
use crate::rules::shared::columns::fits;
use crate::rules::shared::functions::{
    alone_in_call, keeps_target, may_drop_braces, sole_expression,
};
use crate::rules::shared::indentation::{is_one_line, shift};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "lambda",
    stage: Stage::Modernize,
    title: "Replace anonymous classes with lambdas",
    why: "These classes only implement the one method of an interface, which a lambda says in \
          fewer words. Every name in them keeps its meaning, and nothing depends on their class.",
    since: 8,
    also: &["sonar:S1604", "Convert2Lambda"],
    looks_at: &[Kind::ObjectCreationExpression],
    check,
    ..Rule::SAFE
};

/// They would see another method at the top of the stack.
const STACK_READERS: [&str; 2] = ["getStackTrace", "StackWalker"];

/// Replaces an anonymous class that implements a functional interface with a lambda.
///
/// # Why it is safe
/// The place wants that very interface, with the types that the method declares, and the same
/// overload is chosen. The code uses neither `this` nor anything that the class inherits. The
/// object is only ever called, or else is made once or captures something, so that it stays as
/// distinct as it was.
///
/// # Left alone
/// Classes with other members, annotations or comments outside the method; generic and
/// `synchronized` methods; names that a local around it already has; fields that a lambda may not
/// read yet; type arguments that are inferred from the class; serialisable interfaces, and files
/// whose serialised forms could change; code that runs while its class is initialised; objects
/// whose class may be inspected; code that reads the stack.
///
/// # Example
/// ```java,before
/// void order(List<String> words) {
///     words.sort(new Comparator<String>() {
///         @Override
///         public int compare(String a, String b) {
///             return a.length() - b.length();
///         }
///     });
/// }
/// ```
/// ```java,after
/// void order(List<String> words) {
///     words.sort((a, b) -> a.length() - b.length());
/// }
/// ```
fn check<'a>(cx: &Context<'a>, creation: Node<'a>) -> Option<Change> {
    let [written, _, members] = creation.exactly()?;
    let [method] = members.of(Kind::TypeBody)?.exactly()?;
    let body = method.of(Kind::MethodDeclaration)?.get(Role::Body)?;
    let frame = [creation.start()..body.start() + 1, body.end() - 1..creation.end()];
    let is_plain = |it: Node<'a>| matches!(it.text(), "public" | "final" | "@Override");
    if !method.modifiers().all(is_plain)
        || written.text().contains('@')
        || method.get(Role::Parameters)?.text().contains('@')
        || frame.iter().any(|part| cx.has_comment_in(part.clone()))
        || creation.enclosing(Kind::ExplicitConstructorInvocation).is_some()
        || !implements_target(cx, creation, method)?
        || STACK_READERS.iter().any(|name| !cx.mentions().within(name, body.range()).is_empty())
        || !keeps_names(cx, creation, method)?
        || anonymous::may_be_told_apart(cx, creation)
        || anonymous::may_run_during_initialization(cx, creation)
        || anonymous::may_change_serial_form(cx, creation)
    {
        return None;
    }

    let early = fields_read_early(cx, creation, body)?;

    let (source, names) = (cx.source(), method.parameters().filter_map(Node::name));
    let names: Vec<&str> = names.collect();
    let head = match names[..] {
        [only] => format!("{only} -> "),
        _ => format!("({}) -> ", names.join(", ")),
    };
    let short = sole_expression(body).filter(|it| {
        is_one_line(source, it.range())
            && fits(source, creation.range(), &[&head, it.text()].concat())
            && may_drop_braces(cx, creation, names.len(), body)
    });
    let kept = short.unwrap_or(body);
    let mut edits = vec![
        Edit::replace(creation.start()..kept.start(), head),
        Edit::delete(kept.end()..creation.end()),
    ];
    let [from, to] = [method.start(), members.end() - 1].map(|at| source.indent_at(at));
    edits.extend(shift(source, kept.range(), from, to));
    let message = format!("this {} only implements one method", quote(written.text()));
    let change = Change::new(creation.start()..written.end(), message, edits);
    // They must not become final in the same round.
    let heads = early.iter().filter_map(|it| Some(it.parent()?.start()..it.get(Role::Name)?.end()));
    Some(alone_in_call(cx, creation, heads.fold(change, Change::relying_on)))
}

/// Whether a lambda here would have the interface and the signature that `method` has.
fn implements_target<'a>(cx: &Context<'a>, creation: Node<'a>, method: Node<'a>) -> Option<bool> {
    let (created, parent) = (cx.resolve(creation.get(Role::Type)?)?, creation.parent()?);
    let target = match parent.kind() {
        Kind::ArgumentList => {
            cx.wanted_regardless(parent.parent()?, parent.parts().position(|it| it == creation)?)?
        }
        _ => cx.expected_type(creation)?,
    };
    let (function, declared) = (cx.function_of(&target)??, cx.method_of(method)?);
    let (arity, is_void) = (declared.parameters.len(), declared.result == Type::Void);
    let never_ends = !cx.can_complete(method.get(Role::Body)?)?;
    let shape = Argument::Lambda {
        arity,
        may_be_void: is_void || has_no_own_return(method),
        may_have_result: !is_void || never_ends,
    };
    Some(
        target.erased() == created.erased()
            && cx.is_raw(&target)? == cx.is_raw(&created)?
            && cx.class(target.class_name()?)?.kind == ClassKind::Interface
            && !cx.is_a(&target, "java.io.Serializable")?
            && function.method.name == declared.name
            && function.method.type_parameters.is_empty()
            && function.result.is_same(&declared.result)
            && function.parameters.len() == arity
            && function.parameters.iter().zip(&declared.parameters).all(|(a, b)| a.is_same(b))
            && function.throws.iter().all(Type::is_exact)
            && keeps_target(cx, creation, shape),
    )
}

fn has_no_own_return(method: Node<'_>) -> bool {
    !method.descendants_while(|it| !it.kind().runs_later()).any(|it| it.is(Kind::ReturnStatement))
}

/// Whether every name means the same, and is still allowed, without the class around it.
fn keeps_names<'a>(cx: &Context<'a>, creation: Node<'a>, method: Node<'a>) -> Option<bool> {
    for node in method.descendants_while(|it| !it.is(Kind::TypeBody)) {
        let clashes = match node.kind() {
            Kind::This | Kind::Super => {
                node.role() == Some(Role::Object)
                    || !node
                        .parent()
                        .is_some_and(|it| it.is(Kind::Wildcard) || it.get(Role::Object).is_some())
            }
            Kind::LabeledStatement => creation.enclosing(Kind::LabeledStatement).is_some(),
            kind if kind.is_type_declaration() => true,
            _ if node.declares_local() => {
                let name = node.declared_name()?.text();
                name == "_" || cx.local_in_scope(name, creation)?.is_some()
            }
            _ => false,
        };
        if clashes {
            return Some(false);
        }
    }
    let (body, own) = (method.get(Role::Body)?, cx.class_around(method)?);
    let is_used = |name: &str, as_method: bool| {
        let mut mentions = cx.mentions().within(name, body.range()).iter();
        mentions.any(|it| !it.is_qualified() && it.names_method() == as_method)
    };
    Some(!cx.ancestry(&own.name)?.classes.iter().any(|class| {
        class.methods.iter().any(|it| is_used(&it.name, true))
            || class.fields.iter().any(|it| is_used(&it.name, false))
            || class.member_types.iter().any(|(name, _)| is_used(name, false))
    }))
}

/// The fields that `body` names while an object is being made. `None` if a lambda may not: a blank
/// final, a later field, or a static one in an enum (JLS 8.3.3, 8.9.2 and 16.1.10).
fn fields_read_early<'a>(
    cx: &Context<'a>,
    creation: Node<'a>,
    body: Node<'a>,
) -> Option<Vec<Node<'a>>> {
    let members = creation.enclosing(Kind::TypeBody)?;
    let member = creation.ancestors().find(|it| it.parent() == Some(members))?;
    if member.is(Kind::MethodDeclaration) {
        return Some(Vec::new());
    }
    let class = cx.class_of(members)?;
    let named = class.fields.iter().filter(|it| cx.mentions().any_within(&it.name, body.range()));
    named
        .map(|field| {
            let declarator = cx.declaration(field.origin)?;
            let is_barred = (field.flags.has(Flags::FINAL)
                && declarator.get(Role::Value).is_none())
                || (!member.kind().is_callable() && declarator.end() > creation.start())
                || class.kind == ClassKind::Enum;
            (!is_barred).then_some(declarator)
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    fn runnable(code: &str) -> String {
        format!("new Runnable() {{ public void run() {{ {code} }} }}")
    }

    #[test]
    fn writes_what_a_person_would() {
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    "Runnable f(int[] n) {\n  return new Runnable() {\n    public void run() {\n      \
                     // twice\n      n[0]++;\n\n      n[0]++;\n    }\n  };\n}",
                    "Runnable f(int[] n) {\n  return () -> {\n    // twice\n    n[0]++;\n\n    \
                     n[0]++;\n  };\n}",
                ),
                rewrites(
                    "void f(List<Long> all) { Collections.sort(all, new Comparator<>() { \
                     public int compare(Long a, Long b) { return 0; } }); }",
                    "void f(List<Long> all) { Collections.sort(all, (a, b) -> 0); }",
                ),
                rewrites(
                    &format!(
                        "void f(java.util.concurrent.ExecutorService e) {{ e.submit({}); }}",
                        runnable("Subject.this.hashCode();")
                    ),
                    "void f(java.util.concurrent.ExecutorService e) { \
                     e.submit(() -> { Subject.this.hashCode(); }); }",
                ),
                rewrites(
                    &format!("static final Runnable R = {};", runnable("System.gc();")),
                    "static final Runnable R = () -> System.gc();",
                ),
            ],
        );
    }

    #[test]
    fn leaves_code_that_would_mean_something_else() {
        let local = |code| leaves(&format!("void f(int n) {{ Runnable r = {}; }}", runnable(code)));
        let with = |code, around: &str| leaves(&around.replace('$', &runnable(code)));
        assert_rule(
            &super::RULE,
            &[
                local("System.out.println(this);"),
                local("super.toString();"),
                local("hashCode();"),
                local("run();"),
                local("int n = 1;"),
                local("int r = 1;"),
                with("k++;", "Runnable r = $; int k;"),
                with("r.run();", "private Runnable r = $;"),
                with("int j = k;", "final int k; Runnable r = $; Subject() { k = 1; }"),
                with("", "void f() { Object r = $; var s = $; $.run(); }"),
                with(
                    "",
                    "interface Job { void go(); } static void g(Job j) {} \
                          static void g(Runnable r) {} void f() { g($); }",
                ),
                leaves(
                    "interface I { int K = 1; int get(); } int K = 2; \
                        void f() { I i = new I() { public int get() { return K; } }; }",
                ),
                leaves(
                    "interface I { <T> T get(); } \
                        void f() { I i = new I() { public <T> T get() { return null; } }; }",
                ),
                leaves(
                    "interface I { Object get(); } \
                        void f() { I i = new I() { public Byte get() { return 1; } }; }",
                ),
                leaves(
                    "void f() { Runnable r = new Runnable() { public synchronized void run() {} }; }",
                ),
                leaves(
                    "void f() { Runnable r = new Runnable() { /** Idle. */ public void run() {} }; }",
                ),
                leaves(
                    "interface I<T> { T get(); } static <T> void g(I<T> i) {} \
                        void f() { g(new I<Byte>() { public Byte get() { return 1; } }); }",
                ),
            ],
        );
    }

    #[test]
    fn leaves_objects_that_could_be_told_apart() {
        let with = |code, around: &str| leaves(&around.replace('$', &runnable(code)));
        assert_rule(
            &super::RULE,
            &[
                with("", "void f(Set<Runnable> all) { all.add($); }"),
                with("int j = k;", "Runnable f() { final int k = 1; return $; }"),
                with("f(n);", "void f(int n) { Runnable r = $; r.getClass(); }"),
                with(
                    "f(n);",
                    "void f(int n) { g($); } void g(Runnable r) { r.getClass().getName(); }",
                ),
                with("f(n);", "void f(int n) { Runnable r = $; g(r); } void g(Object o) {}"),
                with("new Error().getStackTrace();", "void f() { Runnable r = $; }"),
                leaves(
                    "interface I { void go(); default Object kind() { return getClass(); } } \
                        void f(int n) { I i = new I() { public void go() { f(n); } }; i.kind(); }",
                ),
                with("", "static { f(); } static void f() { new Thread($).start(); }"),
                with("", "static Runnable r = $; static { new Thread(r).start(); }"),
                with("", "void f() { Runnable r = $; Object d = new Date() {}; }"),
                with("assert false;", "class A extends Date { void f() { Runnable r = $; } }"),
                with("k++;", "class A extends Date { private int k; Runnable r = $; }").at_level(8),
                leaves(
                    "interface I extends java.io.Serializable { void go(); } \
                        void f() { I i = new I() { public void go() {} }; }",
                ),
            ],
        );
    }
}
