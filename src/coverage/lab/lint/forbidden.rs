//! What no kept test may do. To mock a `Clock` or a `Socket` is fine, so only uses count.

use std::sync::LazyLock;

use regex::RegexSet;

use crate::coverage::lab::anatomy::Anatomy;
use crate::java::Import;
use crate::java::syntax::{Kind, Node, Role};

/// Each pattern is for a whole use: `a.B.call(arguments)`, `a.B.new(arguments)`, `@a.B(arguments)`
/// or, on a receiver of unknown type, `.call(arguments)`.
const RULES: &[(&str, &str)] = &[
    (
        "sleep or wait",
        r"java\.lang\.Thread\.sleep\(|java\.util\.concurrent\.(TimeUnit\.\w+\.sleep|locks\.LockSupport\.park\w*)\(|org\.awaitility\.|org\.mockito\.\w+\.(timeout|after)\(",
    ),
    (
        "depend on time",
        r"@org\.junit\.jupiter\.api\.Timeout\(|org\.junit\.jupiter\.api\.Assertions\.assertTimeout|@[\w.]+\.Test\(.*\btime[oO]ut\s*=|org\.junit\.rules\.Timeout\.",
    ),
    (
        "read the clock",
        r"java\.lang\.System\.(currentTimeMillis|nanoTime)\(|(java\.time|org\.joda\.time)\.\w+\.now\((\)|.*Zone)|java\.time\.(Clock|InstantSource)\.(system|tick[MS])|java\.util\.(Date|GregorianCalendar)\.new\(\)|java\.util\.Calendar\.getInstance\(|org\.joda\.time\.(DateTime|Instant|Local\w+)\.new\(\)",
    ),
    (
        "use random values",
        r"java\.lang\.(Strict)?Math\.random\(|java\.util\.(Splittable)?Random\.new\(\)|java\.security\.SecureRandom\.|java\.util\.(UUID\.randomUUID|concurrent\.ThreadLocalRandom\.current)\(|java\.util\.random\.RandomGenerator\.|java\.util\.Collections\.shuffle\([^,]*$|org\.apache\.commons\.\w+\.Random\w+\.",
    ),
    (
        "use the network",
        r"java\.net\.((Server|Datagram|Multicast)?Socket\.new|InetAddress\.(getLocalHost|getAllByName)|http\.HttpClient\.\w+)\(|java\.nio\.channels\.\w*(Socket|Datagram)Channel\.open\(|\.open(Connection|Stream)\(\)|com\.sun\.net\.httpserver\.Https?Server\.|org\.testcontainers\.|com\.github\.tomakehurst\.|okhttp3\.mockwebserver\.|java\.sql\.DriverManager\.",
    ),
    (
        "use files",
        r"java\.nio\.file\.Files\.|java\.nio\.channels\.FileChannel\.open\(|java\.io\.(File(Input|Output)Stream|File(Reader|Writer)|RandomAccessFile)\.new\(|java\.io\.File\.createTempFile\(|\.(createNewFile|mkdirs?|deleteOnExit)\(\)|@org\.junit\.jupiter\.api\.io\.TempDir\(|org\.junit\.rules\.TemporaryFolder\.",
    ),
    (
        "start threads",
        r"java\.lang\.Thread\.(new|startVirtualThread|ofVirtual|ofPlatform)\(|java\.util\.Timer\.new\(|java\.util\.concurrent\.(Executors\.new|ForkJoinPool\.|\w*ThreadPoolExecutor\.new|CompletableFuture\.(run|supply)Async)",
    ),
    (
        "end the JVM or start a program",
        r"java\.lang\.(System\.exit|Runtime\.getRuntime|ProcessBuilder\.new)\(",
    ),
    (
        "use the JVM's properties, streams or defaults",
        r"java\.lang\.System\.(\w+Propert(y|ies)|getenv|set\w+)\(|java\.util\.(Locale|TimeZone)\.setDefault\(",
    ),
    (
        "reach private members by reflection",
        r"\.(setAccessible|trySetAccessible|getDeclared(Field|Method|Constructor)s?)\(|java\.lang\.invoke\.MethodHandles\.privateLookupIn\(|[\w.]*\b(ReflectionTestUtils|Whitebox|FieldSetter)\.|(org\.springframework|org\.junit|org\.apache\.commons)\.[\w.]*(Reflection(Utils|Support)|(Field|Method|Constructor)Utils)\.|sun\.misc\.|org\.powermock\.",
    ),
    (
        "start a Spring context",
        r"@org\.springframework\.(boot\.test|test\.context)\.|org\.springframework\.boot\.[\w.]*SpringApplication\w*\.|org\.springframework\.[\w.]*ApplicationContext\.new\(|org\.springframework\.boot\.test\.context\.runner\.|@[\w.]*(RunWith|ExtendWith)\(.*\bSpring\w+\.class",
    ),
    (
        "be skipped",
        r"@org\.junit\.(Ignore|jupiter\.api\.(Disabled|condition\.(Enabled|Disabled)\w+))\(|@org\.testng\.annotations\.(Ignore\(|Test\(.*\benabled\s*=)|org\.(junit\.Assume|junit\.jupiter\.api\.Assumptions|assertj\.core\.api\.Assumptions)\.(assum|abort)|org\.testng\.SkipException\.new\(",
    ),
    (
        "fix the order of tests",
        r"@org\.junit\.(FixMethodOrder|jupiter\.api\.(TestMethodOrder|Order))\(|@org\.testng\.annotations\.Test\(.*\b(dependsOn\w+|priority)\s*=",
    ),
    (
        "use anything of Burnish",
        r"@?burnish\.(boot|shared|test|probe|explore|values|mocks|holders)\.",
    ),
];
static PATTERNS: LazyLock<RegexSet> = LazyLock::new(|| {
    let anchored = RULES.iter().map(|(_, pattern)| format!("(?s)^(?:{pattern})"));
    RegexSet::new(anchored).unwrap_or_else(|_| RegexSet::empty())
});

/// Each with a sentence that says what is wrong.
pub(super) fn uses<'a>(anatomy: &Anatomy<'a>) -> Vec<(Node<'a>, String)> {
    let root = anatomy.source.root();
    let imports = root.parts().filter(|it| it.is(Kind::ImportDeclaration));
    let imports: Vec<Import> = imports.map(Import::of).collect();
    let judge = |node: Node<'a>| {
        if node.is(Kind::ImportDeclaration) && node.segments().next() == Some("burnish") {
            let used = format!("{}.", Import::of(node).name);
            return PATTERNS
                .is_match(&used)
                .then(|| (node, "A test must not use anything of Burnish.".into()));
        }
        if installs_own_directory(node, anatomy) {
            return None;
        }
        if is_unclosed_static_mock(node) {
            return Some((node, "A static mock must be the resource of a `try`.".to_owned()));
        }
        let readings = readings(node, &imports, anatomy);
        let rule = readings.iter().find_map(|it| RULES.get(PATTERNS.matches(it).iter().next()?))?;
        Some((node, format!("A test must not {}.", rule.0)))
    };
    root.descendants().filter_map(judge).collect()
}

/// JNDI finds its provider only by a property. A test may name a class of its own there, and the
/// check for leftovers sees to it that the property is cleared again.
fn installs_own_directory(node: Node<'_>, anatomy: &Anatomy<'_>) -> bool {
    let is_own = |it: &str| {
        it.strip_suffix(".class.getName()")
            .is_some_and(|class| anatomy.named(class).any(|it| it.is(Kind::ClassDeclaration)))
    };
    let Some(call) = node.of(Kind::MethodInvocation) else { return false };
    match (call.name(), &call.arguments().map(Node::text).collect::<Vec<_>>()[..]) {
        (Some("setProperty"), ["Context.INITIAL_CONTEXT_FACTORY", class]) => is_own(class),
        (Some("clearProperty"), ["Context.INITIAL_CONTEXT_FACTORY"]) => true,
        _ => false,
    }
}

fn is_unclosed_static_mock(node: Node<'_>) -> bool {
    node.is(Kind::MethodInvocation)
        && node.name().is_some_and(|it| it == "mockStatic" || it.starts_with("mockConstruction"))
        && !node.parent().is_some_and(|it| it.is(Kind::Resource))
}

/// What a call, a creation or an annotation may mean, written as `RULES` expects.
fn readings(node: Node<'_>, imports: &[Import], anatomy: &Anatomy<'_>) -> Vec<String> {
    let (sign, owner, member) = match node.kind() {
        Kind::Annotation => ("@", node.get(Role::Name), None),
        Kind::ObjectCreationExpression => ("", node.get(Role::Type), Some("new")),
        Kind::MethodInvocation => ("", node.get(Role::Object), node.name()),
        Kind::MethodReference => ("", node.first_part(), node.name().or(Some("new"))),
        _ => return Vec::new(),
    };
    let arguments = node.get(Role::Arguments).map_or("()", Node::text);
    let mut readings = Vec::new();
    if let Some(member) = member.filter(|_| owner.is_some()) {
        readings.push(format!(".{member}{arguments}"));
    }
    let Some(mut path) = owner.map_or(Some(Vec::new()), dotted) else { return readings };
    path.extend(member);
    let Some(first) = path.first() else { return readings };
    let written = path.join(".");
    let single = imports.iter().filter_map(Import::single).find(|(_, name)| name == first);
    let homes: Vec<&str> = match single {
        Some((home, _)) => vec![home],
        None if anatomy.named(first).next().is_some() => return readings,
        None => {
            let wildcards = imports.iter().filter(|it| it.is_wildcard && may_bring(it, first));
            wildcards.map(|it| it.name.as_str()).chain(["java.lang"]).collect()
        }
    };
    readings.extend(homes.iter().map(|home| format!("{sign}{home}.{written}{arguments}")));
    readings.push(format!("{sign}{written}{arguments}"));
    readings
}

/// A package brings in types, and a class its members.
fn may_bring(wildcard: &Import, name: &str) -> bool {
    wildcard.is_static || name.starts_with(char::is_uppercase)
}

/// The parts of a plain or qualified name.
fn dotted(node: Node<'_>) -> Option<Vec<&str>> {
    let node = if node.is(Kind::GenericType) { node.first_part()? } else { node };
    let is_name = |it: Node<'_>| {
        it.kind().is_identifier()
            || matches!(
                it.kind(),
                Kind::FieldAccess
                    | Kind::ScopedIdentifier
                    | Kind::ScopedTypeIdentifier
                    | Kind::Token
            )
    };
    node.descendants().all(is_name).then(|| node.segments().collect())
}
