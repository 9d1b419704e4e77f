//! What Burnish knows of the JDK without starting one.

use super::Type;
use super::library::Library;
pub(crate) use super::library::OLDEST_LISTED;

pub(crate) fn declares(package: &str, name: &str, level: u16) -> Option<bool> {
    Library::default().declares(package, name, level)
}

const COLLECTIONS: [&str; 16] = [
    "ArrayDeque",
    "ArrayList",
    "Collection",
    "Deque",
    "EnumSet",
    "HashSet",
    "LinkedHashSet",
    "LinkedList",
    "List",
    "NavigableSet",
    "PriorityQueue",
    "Queue",
    "Set",
    "SortedSet",
    "TreeSet",
    "Vector",
];

const MAPS: [&str; 12] = [
    "EnumMap",
    "HashMap",
    "Hashtable",
    "IdentityHashMap",
    "LinkedHashMap",
    "Map",
    "NavigableMap",
    "SortedMap",
    "TreeMap",
    "WeakHashMap",
    "concurrent.ConcurrentHashMap",
    "concurrent.ConcurrentMap",
];

/// Whether `name` is one of the JDK's own collection or map types.
pub(crate) fn is_container(name: &str) -> bool {
    name.strip_prefix("java.util.").is_some_and(|name| COLLECTIONS.contains(&name)) || is_map(name)
}

fn is_map(name: &str) -> bool {
    name.strip_prefix("java.util.").is_some_and(|name| MAPS.contains(&name))
}

/// Whether a class that extends or implements `name` inherits no field from it.
pub(super) fn has_no_fields(name: &str) -> bool {
    let plain = ["Object", "Runnable", "Comparable", "Cloneable", "AutoCloseable", "Iterable"];
    name.strip_prefix("java.lang.").is_some_and(|name| plain.contains(&name))
        || name.starts_with("java.util.function.")
        || matches!(name, "java.io.Serializable" | "java.io.Closeable" | "java.util.Comparator")
}

/// Whether every class, or every enum, has a method called `name` without declaring it.
pub(super) fn is_implicit_method(name: &str) -> bool {
    let of_objects = ["clone", "equals", "finalize", "getClass", "hashCode", "toString", "wait"];
    let of_enums = ["compareTo", "getDeclaringClass", "name", "ordinal", "valueOf", "values"];
    of_objects.contains(&name) || of_enums.contains(&name)
}

/// What a method returns, where all its overloads agree.
pub(super) fn result_of(owner: &str, method: &str) -> Option<Type> {
    let named = |name: &str| Some(Type::Named(name.to_owned()));
    let is_string = owner == "java.lang.String";
    match method {
        "equals" | "isEmpty" | "contains" | "containsKey" | "containsValue" | "containsAll"
            if is_string || is_container(owner) =>
        {
            Some(Type::BOOLEAN)
        }
        "equalsIgnoreCase" | "startsWith" | "endsWith" | "matches" | "isBlank" if is_string => {
            Some(Type::BOOLEAN)
        }
        "trim" | "strip" | "substring" | "toLowerCase" | "toUpperCase" | "replace"
        | "replaceAll"
            if is_string =>
        {
            named(owner)
        }
        "length" if is_string => Some(Type::INT),
        "size" if is_container(owner) => Some(Type::INT),
        "values" if is_map(owner) => named("java.util.Collection"),
        "isPresent" if owner == "java.util.Optional" => Some(Type::BOOLEAN),
        "hasNext" if owner == "java.util.Iterator" => Some(Type::BOOLEAN),
        "exists" | "isFile" | "isDirectory" if owner == "java.io.File" => Some(Type::BOOLEAN),
        _ => None,
    }
}
