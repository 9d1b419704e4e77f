//! Tells a class that can't be tested without mocks from one that can.

use memchr::memmem;

use crate::finding::Snapshot;
use crate::java::syntax::{Kind, Node, Role, words};
use crate::java::{Source, Unit};

const INJECTIONS: [&str; 6] =
    ["Autowired", "Inject", "EJB", "Resource", "PersistenceContext", "PersistenceUnit"];
/// A container calls the constructors of such classes.
const COMPONENTS: [&str; 8] = [
    "Service",
    "Component",
    "Controller",
    "RestController",
    "Repository",
    "Stateless",
    "Stateful",
    "ApplicationScoped",
];
/// Interfaces to a database, a queue or a request, of which a test can make no real object.
const OUTSIDE_WORLD: [&str; 12] = [
    "sql.Connection",
    "sql.DataSource",
    "sql.ResultSet",
    "sql.PreparedStatement",
    "persistence.EntityManager",
    "persistence.EntityManagerFactory",
    "jdbc.core.JdbcTemplate",
    "jms.Message",
    "jms.ConnectionFactory",
    "servlet.ServletRequest",
    "servlet.http.HttpServletRequest",
    "servlet.http.HttpSession",
];

/// Whether the class in this source has collaborators that its tests would mock.
pub(crate) fn wants_mocks(path: &str, sources: &Snapshot) -> bool {
    let Some(Ok(source)) = sources.get(path).map(Source::parse) else { return false };
    let unit = Unit::new(source);
    let is_marked = |node: Node<'_>, names: &[&str]| {
        node.annotations().filter_map(Node::annotation_name).any(|name| names.contains(&name))
    };
    let is_given = |node: &Node<'_>| match node.kind() {
        Kind::FormalParameter => {
            node.enclosing_callable().is_some_and(|it| !it.has_modifier("private"))
        }
        Kind::FieldDeclaration => {
            node.all(Role::Declarator).any(|it| it.get(Role::Value).is_none())
        }
        _ => false,
    };
    let looks_up = unit.imports.iter().any(|(_, it)| it.name == "javax.naming.InitialContext");
    looks_up
        || unit.source.root().descendants().filter(is_given).any(|node| {
            let Some(written) = node.get(Role::Type).and_then(|it| it.text().split('<').next())
            else {
                return false;
            };
            let name = written.rsplit('.').next().unwrap_or_default().trim();
            let class = node.enclosing(Kind::TypeBody).and_then(Node::parent);
            let is_injected = is_marked(node, &INJECTIONS)
                || node.enclosing_callable().is_some_and(|it| is_marked(it, &INJECTIONS))
                || (node.is(Kind::FieldDeclaration)
                    && class.is_some_and(|it| is_marked(it, &COMPONENTS)));
            let candidates = qualified(&unit, written);
            candidates.iter().any(|it| OUTSIDE_WORLD.iter().any(|tail| it.ends_with(tail)))
                || (is_injected && !is_value(name, &candidates))
                || (node.is(Kind::FieldDeclaration) && is_never_implemented(name, sources))
        })
}

/// What the imports could make of a type's name.
fn qualified(unit: &Unit, written: &str) -> Vec<String> {
    let imports = unit.imports.iter().filter_map(|(_, import)| match import.single() {
        Some((_, name)) => (name == written).then(|| import.name.clone()),
        None => Some(format!("{}.{written}", import.name)),
    });
    imports.chain([written.to_owned()]).collect()
}

fn is_value(name: &str, candidates: &[String]) -> bool {
    !name.starts_with(char::is_uppercase)
        || ["String", "Integer", "Long", "Double", "Boolean", "Object"].contains(&name)
        || matches!(candidates, [only, _] if only.starts_with("java."))
}

/// Whether the project has an interface of that name, and no class that implements it.
fn is_never_implemented(name: &str, sources: &Snapshot) -> bool {
    let (file, mut is_interface) = (format!("{name}.java"), false);
    let own = sources.files().filter(|(path, _)| path.rsplit('/').next() == Some(&file));
    for source in own.filter_map(|(_, bytes)| Source::parse(bytes).ok()) {
        let mut declared = source.root().parts().filter_map(|it| it.of(Kind::InterfaceDeclaration));
        // A lambda stands in for a functional one.
        is_interface |= declared.any(|it| {
            let members = it.get(Role::Body).into_iter().flat_map(Node::parts);
            let open =
                members.filter(|it| it.is(Kind::MethodDeclaration) && it.get(Role::Body).is_none());
            let is_functional =
                it.annotations().any(|it| it.annotation_name() == Some("FunctionalInterface"));
            !is_functional && (open.count() > 0 || it.get(Role::Interfaces).is_some())
        });
    }
    let implements = |bytes: &[u8]| {
        memmem::find_iter(bytes, "implements").any(|at| {
            let rest = bytes.get(at..).unwrap_or_default();
            let clause = rest.split(|it| *it == b'{').next().unwrap_or_default();
            words(&String::from_utf8_lossy(clause)).any(|word| word == name)
        })
    };
    is_interface && !sources.files().any(|(_, bytes)| implements(bytes))
}
