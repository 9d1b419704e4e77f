use std::borrow::Cow;
use std::sync::Arc;

use super::*;
use crate::java::library::{ClassFiles, Dependencies};
use crate::java::symbols::{Class, ClassKind, Constant, Flags, Method, Type};

const SHELF: &str = r#"package shop;
import java.util.*;
public abstract class Shelf<T extends Comparable<T> & Cloneable> implements Comparable<Shelf<T>> {
    public static final String SIGN = "é\0\ud83d€";
    public static final boolean OPEN = true;
    public static final long BIG = 1L << 40;
    public final char mark = 'm';
    private List<? super T>[] rows;
    public int compareTo(Shelf<T> other) { assert rows != null; Runnable r = () -> {}; return 0; }
    public abstract <A extends B, B extends T, X extends Exception> Map.Entry<A, ?> find(B... keys) throws X, Error;
    public abstract List<T> all() throws java.io.IOException;
    public abstract Shelf<T>.Slot<String> slot(Odd$Name odd);
    private void secret() { new Object() {}; class Local {} }
    protected class Slot<U> {
        public Slot(int size) {}
        public Slot(T item, U label) {}
        public class Tag { public T item; }
    }
    public enum Side { LEFT { }, RIGHT }
    public record Size(int width, String... notes) {}
    public @interface Fragile { int value() default 1; }
}
class Odd$Name { class Part {} }
"#;

fn signatures(class: &Class) -> Vec<String> {
    let list = |types: &[Type]| types.iter().map(Type::to_string).collect::<Vec<_>>().join(", ");
    let shown = |it: &Arc<Method>| {
        format!("{} {}({}) {}", it.result, it.name, list(&it.parameters), list(&it.throws))
    };
    class.methods.iter().map(|it| shown(it).trim().to_owned()).collect()
}

#[test]
fn a_jar_and_a_folder_give_classes_as_their_source_declares_them() {
    let scratch = tempfile::tempdir().unwrap();
    let classes = compile(scratch.path(), &[("Shelf.java", SHELF)]);
    run("jar", scratch.path(), &["cf", "shop.jar", "-C", "classes", "."]);
    for entry in [classes, scratch.path().join("shop.jar")] {
        let library = library(&[&[&entry]]);
        assert_members(&library.class("shop.Shelf").unwrap());
        assert_nested_classes(&library);
    }
}

fn assert_members(shelf: &Class) {
    assert_eq!((&*shelf.package, shelf.flags), ("shop", Flags::PUBLIC | Flags::ABSTRACT));
    assert_eq!(shelf.supertypes[1].to_string(), "Comparable<Shelf<T>>");
    assert_eq!(shelf.type_parameters[0].bounds.len(), 2);
    assert_eq!(
        signatures(shelf),
        [
            "void <init>()",
            "List<T> all() IOException",
            "int compareTo(Shelf<T>)",
            "Entry<A, ?> find(B[]) X, Error",
            "Slot<String> slot(?)",
        ]
    );
    let find = &shelf.methods_named("find")[0];
    assert!(find.is_varargs() && find.result.is("java.util.Map.Entry"));
    assert!(find.result.arguments()[0].erased().is("java.lang.Comparable"));

    let fields: Vec<_> = shelf.fields.iter().map(|it| (&*it.name, it.constant.clone())).collect();
    assert_eq!(
        fields,
        [
            ("SIGN", Some(Constant::String(vec![0xe9, 0, 0xd83d, 0x20ac]))),
            ("OPEN", Some(Constant::Boolean(true))),
            ("BIG", Some(Constant::Long(1 << 40))),
            ("mark", Some(Constant::Char(109))),
            ("rows", None),
        ]
    );
    let member_types: Vec<_> = shelf.member_types.iter().map(|it| &*it.0).collect();
    assert_eq!(member_types, ["Fragile", "Side", "Size", "Slot"]);
}

fn assert_nested_classes(library: &Library) {
    let class = |name: &str| library.class(&format!("shop.{name}"));
    let tag = class("Shelf.Slot.Tag").unwrap();
    let item = Type::Variable(Arc::clone(&class("Shelf").unwrap().type_parameters[0]));
    assert_eq!((tag.fields.len(), &tag.fields[0].declared_type), (1, &item));
    let slot = class("Shelf.Slot").unwrap();
    assert_eq!(slot.flags, Flags::PROTECTED);
    assert_eq!(signatures(&slot), ["void <init>(int)", "void <init>(T, U)"]);

    let side = class("Shelf.Side").unwrap();
    assert_eq!(side.kind, ClassKind::Enum);
    assert_eq!(signatures(&side), ["Side valueOf(String)", "Side[] values()"]);
    assert!(side.fields.iter().all(|it| it.flags.has(Flags::ENUM_CONSTANT)));
    let size = class("Shelf.Size").unwrap();
    assert_eq!(size.kind, ClassKind::Record);
    assert!(signatures(&size).contains(&"String[] notes()".to_owned()));
    assert_eq!(class("Shelf.Fragile").unwrap().kind, ClassKind::Annotation);

    assert!(class("Odd$Name.Part").is_some());
    for absent in ["Odd.Name", "Shelf$Slot", "Shelf.1", "Shelf.1Local"] {
        assert!(class(absent).is_none(), "{absent}");
    }
    let declares = |name| library.declares("shop", name, 17);
    assert_eq!(["Shelf", "Odd$Name", "Slot"].map(declares), [true, false, false].map(Some));
}

struct OneFile(Vec<u8>);

impl ClassFiles for OneFile {
    fn paths(&self) -> Vec<Cow<'_, str>> {
        vec!["shop/Shelf.class".into()]
    }

    fn read(&self, _: &str) -> Option<Vec<u8>> {
        Some(self.0.clone())
    }
}

#[test]
fn a_damaged_class_file_is_unknown_and_never_a_panic() {
    let scratch = tempfile::tempdir().unwrap();
    let classes = compile(scratch.path(), &[("Shelf.java", SHELF)]);
    let whole = fs::read(classes.join("shop/Shelf.class")).unwrap();
    let read = |bytes: &[u8]| {
        let jars: Vec<Box<dyn ClassFiles>> = vec![Box::new(OneFile(bytes.to_vec()))];
        Library::new(Dependencies::new(jars, vec![vec![0]], true)).class("shop.Shelf")
    };
    assert_eq!(read(&whole).unwrap().type_parameters.len(), 1);
    let for_java_4 = [&whole[..7], &[48], &whole[8..]].concat();
    assert_eq!(read(&for_java_4).unwrap().type_parameters.len(), 0);
    assert!(read(&fs::read(classes.join("shop/Shelf$Slot.class")).unwrap()).is_none());
    for at in 0..whole.len() {
        assert!(read(&whole[..at]).is_none());
        let mut changed = whole.clone();
        changed[at] = [0, 0xff, b'[', whole[at] ^ 1][at % 4];
        assert!(read(&changed).is_none_or(|class| !class.supertypes.is_empty()));
    }
}
