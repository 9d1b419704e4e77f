use super::*;
use crate::java::symbols::{Method, Type};

fn method(owner: &str, name: &str) -> Arc<Method> {
    Arc::clone(&class(owner).unwrap().methods_named(name)[0])
}

fn constant_of(owner: &str, name: &str) -> Option<Constant> {
    class(owner).unwrap().fields.iter().find(|it| &*it.name == name).unwrap().constant.clone()
}

#[test]
fn every_line_parses_and_every_type_variable_resolves() {
    assert_eq!(TABLE.classes.len(), include_str!("../jdk_table.txt").lines().count() - 1);
    for (name, _) in TABLE.classes.iter().filter(|it| !it.1.body.is_empty()) {
        let class = class(name).expect(name);
        let of_methods = class
            .methods
            .iter()
            .flat_map(|it| it.parameters.iter().chain(&it.throws).chain([&it.result]));
        let of_fields = class.fields.iter().map(|it| &it.declared_type);
        assert!(of_methods.chain(of_fields).chain(&class.supertypes).all(Type::is_exact), "{name}");
        assert_eq!(class.supertypes.is_empty(), *name == Type::OBJECT);
    }
}

#[test]
fn is_unsure_of_types_that_only_some_releases_have() {
    assert_eq!(declares("java.lang", "Record", 17), Some(true));
    assert_eq!(declares("java.lang", "Record", 11), None);
    assert_eq!(declares("java.lang", "Compiler", 17), None);
    assert_eq!(declares("java.lang", "Order", 17), Some(false));
    assert_eq!(declares("java.lang", "Order", 99), None);
    assert_eq!(declares("java.lang", "AbstractStringBuilder", 17), Some(false));
    assert_eq!(declares("javax.swing", "JButton", 17), Some(true));
    assert_eq!(declares("javax.xml.bind", "JAXB", 8), None);
}

#[test]
fn dates_a_member_from_when_it_could_be_called_without_previews() {
    let since = |owner, name| method(owner, name).origin;
    assert_eq!(since("java.lang.String", "isBlank"), Origin::Jdk { since: 11 });
    assert_eq!(since("java.lang.String", "chars"), Origin::Jdk { since: 8 });
    assert_eq!(since("java.lang.Thread", "ofVirtual"), Origin::Jdk { since: 21 });
    assert_eq!(since("java.lang.Thread", "destroy"), Origin::Jdk { since: 999 });
}

#[test]
fn a_variable_inside_a_bound_has_erased_bounds() {
    let variable = &class("java.lang.Enum").unwrap().type_parameters[0];
    assert_eq!(variable.bounds[0].to_string(), "Enum<E>");
    let Type::Variable(inner) = &variable.bounds[0].arguments()[0] else { panic!() };
    assert_eq!((inner, &inner.bounds[..]), (variable, &[Type::named("java.lang.Enum")][..]));

    let or_else_throw = class("java.util.Optional").unwrap().methods_named("orElseThrow");
    let generic = or_else_throw.iter().find(|it| it.parameters.len() == 1).unwrap();
    assert_eq!(generic.parameters[0].to_string(), "Supplier<? extends X>");
    assert_eq!(generic.throws, [Type::Variable(Arc::clone(&generic.type_parameters[0]))]);
    assert_eq!(&*generic.type_parameters[0].owner, "java.util.Optional()");
}

#[test]
fn lists_members_as_their_source_does() {
    assert!(method("java.util.Arrays", "asList").is_varargs());
    assert_eq!(class("java.lang.String").unwrap().methods_named("compareTo").len(), 1);
    assert!(method("java.util.Map", "entrySet").result.arguments()[0].is("java.util.Map.Entry"));
    assert!(method("java.io.Closeable", "close").throws[0].is("java.io.IOException"));
    assert!(method("java.lang.AbstractStringBuilder", "setLength").flags.has(Flags::PUBLIC));
    let condition = "java.util.concurrent.locks.AbstractQueuedSynchronizer.ConditionObject";
    assert_eq!(method(condition, Method::CONSTRUCTOR).parameters, []);
}

#[test]
fn has_the_values_of_constants() {
    assert_eq!(constant_of("java.lang.Long", "MIN_VALUE"), Some(Constant::Long(i64::MIN)));
    assert_eq!(constant_of("java.lang.Character", "MAX_VALUE"), Some(Constant::Char(0xffff)));
    assert_eq!(constant_of("java.lang.Float", "MAX_VALUE"), Some(Constant::Float(f32::MAX)));
    assert_eq!(constant_of("java.io.File", "separator"), None);
    assert_eq!(
        constant_of("javax.xml.XMLConstants", "NULL_NS_URI"),
        Some(Constant::String(vec![]))
    );
    let spaced = Constant::String("Check Box".encode_utf16().collect());
    assert_eq!(constant("LString;", r"Check\0020Box"), Some(spaced));
}
