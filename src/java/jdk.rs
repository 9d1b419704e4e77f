//! What the contracts of the JDK's classes promise, beyond their signatures.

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

/// Whether `new` without arguments does nothing but make an empty one.
pub(super) fn starts_empty(name: &str) -> bool {
    is_container(name)
        || matches!(name, "java.lang.Object" | "java.lang.StringBuilder" | "java.lang.StringBuffer")
}

/// Whether the method only computes a value from its receiver and arguments, given that those are
/// primitives, boxes and strings. Methods that a class of the project could override don't count.
pub(crate) fn is_pure(owner: &str, method: &str) -> bool {
    match owner.strip_prefix("java.lang.").unwrap_or(owner) {
        "String" => !matches!(
            method,
            "getBytes" | "getChars" | "intern" | "format" | "formatted" | "transform"
        ),
        "Math" | "StrictMath" => method != "random",
        "Boolean" | "Byte" | "Character" | "Short" | "Integer" | "Long" | "Float" | "Double" => {
            !matches!(method, "getBoolean" | "getInteger" | "getLong")
        }
        "Enum" => matches!(method, "name" | "ordinal"),
        "Object" => method == "getClass",
        "java.util.Optional" => matches!(method, "isPresent" | "isEmpty" | "get"),
        _ => false,
    }
}
