//! How containers and Mockito choose a constructor, which a second one must not change.

use std::collections::{BTreeMap, BTreeSet};

use super::collaborators::has_partners_name;
use super::owner::Owner;
use crate::java::{Home, Project};
use crate::restructure::prelude::*;

const SPRING: &str = "Component Service Repository Controller RestController ControllerAdvice \
    RestControllerAdvice";
const CDI: &str = "Named Singleton ApplicationScoped RequestScoped SessionScoped Dependent \
    Stateless Stateful MessageDriven";
const INJECTS: &str = "Autowired Inject";
/// Beside those whose names end in `Test`, as `@SpringBootTest`, its slices and `@QuarkusTest` do.
const STARTERS: &str = "ContextConfiguration ContextHierarchy SpringJUnitConfig SpringJUnitWebConfig \
    EnableWeld EnableAutoWeld";

/// Whether a container creates the class that `class` declares.
pub(super) fn is_managed(class: Node<'_>) -> bool {
    [SPRING, CDI, "Path"].iter().any(|it| class.annotation_among(it).is_some())
}

pub(super) fn is_spring_bean(file: &File<'_>, class: Node<'_>) -> bool {
    class.annotation_among(SPRING).is_some() && file.source().text().contains("org.springframework")
}

/// The annotation that the existing constructor needs in order to be chosen still.
pub(super) fn mark_for<'a>(
    file: &File<'a>,
    owner: &Owner<'a>,
) -> Result<Option<&'static str>, Declined> {
    let (name, uses) = (owner.name, file.project.survey(Uses::of));
    if let Some(test) = uses.built_by_mockito.get(name) {
        return Err(Declined::Harmful(format!(
            "`{test}` builds `{name}` with `@InjectMocks`, which would take the new, bigger \
             constructor and pass it null. Build it with `new` there first."
        )));
    }
    // Containers take a marked constructor, else the only one, else the one without parameters.
    if owner.constructors.len() != 1 || owner.parameters().next().is_none() || has_mark(owner.class)
    {
        return Ok(None);
    }
    if is_spring_bean(file, owner.class) {
        return Ok(Some("org.springframework.beans.factory.annotation.Autowired"));
    }
    if owner.class.annotation_among(CDI).is_some() {
        let imports =
            |start: &str| file.unit.imports.iter().any(|(_, it)| it.name.starts_with(start));
        match (imports("jakarta."), imports("javax.inject") || imports("javax.enterprise")) {
            (true, false) => return Ok(Some("jakarta.inject.Inject")),
            (false, true) => return Ok(Some("javax.inject.Inject")),
            _ => {}
        }
    }
    let is_marked =
        |it: Node<'_>| !it.is_inert_annotation() && it.annotation_name() != Some("Slf4j");
    if owner.class.annotations().any(is_marked)
        || uses.literals.contains(name)
        || is_in_resources(file, name)
    {
        return Err(Declined::Unable(format!(
            "A framework may build `{name}` through its only constructor, and not know which of two to take."
        )));
    }
    Ok(None)
}

/// Where a container would have to choose among the constructors.
pub(super) fn need<'a>(file: &File<'a>, class: Node<'a>) -> Option<Need> {
    let (name, body) = (class.name()?, class.get(Role::Body)?);
    let has_own_stereotype = || {
        class.annotations().any(|it| declaration_of(file, it).is_some_and(|(_, it)| is_managed(it)))
    };
    if has_mark(class)
        || !(is_managed(class) || has_own_stereotype() || is_in_resources(file, name))
    {
        return None;
    }
    let constructors = body.parts().filter(|it| it.is(Kind::ConstructorDeclaration));
    let chosen = constructors.min_by_key(|it| it.parameters().count());
    let mut runs = Stretch::of(file, chosen.unwrap_or(class));
    if chosen.is_none() {
        // An implicit constructor stands on the line of its class.
        runs.lines.end = file.source().line_of(body.start()) + 1;
    }
    let otherwise = format!(
        "A second constructor changes how the container builds `{name}`, and no passing test starts \
         a context with it. Add one, such as a `@SpringBootTest`."
    );
    let among = file.project.survey(ContextTests::of).0.clone();
    Some(Need { among: Some(among), runs: vec![runs], otherwise })
}

pub(super) fn injects_by_constructor(project: &Project) -> bool {
    project.survey(Uses::of).injects_by_constructor
}

fn has_mark(class: Node<'_>) -> bool {
    let mut members = class.get(Role::Body).into_iter().flat_map(Node::parts);
    members.any(|it| it.is(Kind::ConstructorDeclaration) && it.annotation_among(INJECTS).is_some())
}

fn is_in_resources(file: &File<'_>, class: &str) -> bool {
    let words = &file.project.setting.resource_words;
    words.contains(class) && words.contains("beans")
}

fn declaration_of<'a>(file: &File<'a>, annotation: Node<'a>) -> Option<(&'a Home, Node<'a>)> {
    let meant = file.resolve(annotation.get(Role::Name)?)?;
    file.locate(file.class(meant.class_name()?)?.origin)
}

/// Classes go by their simple names, since a mix-up only makes the stage decline.
#[derive(Default)]
struct Uses {
    /// With a test that does it.
    built_by_mockito: BTreeMap<String, String>,
    /// Those that production code has as `A.class`, other than for a logger.
    literals: BTreeSet<String>,
    injects_by_constructor: bool,
}

impl Uses {
    fn of(project: &Project) -> Self {
        let mut uses = Self::default();
        for home in project.homes() {
            for node in home.unit.source.root().descendants() {
                match node.kind() {
                    Kind::FieldDeclaration if node.annotation_among("InjectMocks").is_some() => {
                        let is_blank =
                            node.all(Role::Declarator).any(|it| it.get(Role::Value).is_none());
                        let names = node
                            .get(Role::Type)
                            .filter(|_| is_blank)
                            .into_iter()
                            .flat_map(Node::segments);
                        uses.built_by_mockito
                            .extend(names.map(|it| (it.to_owned(), node.enclosing_symbol())));
                    }
                    _ if home.is_test() => {}
                    Kind::ClassLiteral => {
                        let field = node.enclosing(Kind::FieldDeclaration);
                        if !field.is_some_and(|it| it.text().contains("getLog")) {
                            uses.literals.extend(node.segments().last().map(str::to_owned));
                        }
                    }
                    Kind::ClassDeclaration => {
                        uses.injects_by_constructor |= takes_collaborators(node)
                    }
                    _ => {}
                }
            }
        }
        uses
    }
}

fn takes_collaborators(class: Node<'_>) -> bool {
    let members = class.get(Role::Body).into_iter().flat_map(Node::parts);
    let mut parameters =
        members.filter(|it| it.is(Kind::ConstructorDeclaration)).flat_map(Node::parameters);
    let is_partner =
        |it: Node<'_>| it.get(Role::Type).is_some_and(|it| has_partners_name(it.text()));
    let by_lombok = class.annotation_among("RequiredArgsConstructor AllArgsConstructor").is_some();
    has_mark(class)
        || (is_managed(class) && by_lombok)
        || parameters.any(|it| is_managed(class) || is_partner(it))
}

/// The test classes that start a container, by qualified name.
struct ContextTests(Vec<String>);

impl ContextTests {
    fn of(project: &Project) -> Self {
        let mut all = Vec::new();
        for home in project.homes().iter().filter(|it| it.is_test()) {
            let file = File::new(project, home);
            for class in file.nodes(Kind::TypeBody).iter().filter_map(|it| file.class_of(*it)) {
                let above =
                    file.ancestry(&class.name).map(|it| it.classes.clone()).unwrap_or_default();
                let mut declarations = above.iter().filter_map(|it| file.locate(it.origin));
                if declarations.any(|(home, it)| starts_context(&File::new(project, home), it, 0)) {
                    all.push(class.name.to_string());
                }
            }
        }
        Self(all)
    }
}

fn starts_context<'a>(file: &File<'a>, class: Node<'a>, depth: usize) -> bool {
    const DEEPEST: usize = 4;
    class.annotation_among(STARTERS).is_some()
        || class.annotations().any(|annotation| {
            let name = annotation.annotation_name().unwrap_or_default();
            match declaration_of(file, annotation) {
                Some((home, own)) => {
                    depth < DEEPEST
                        && starts_context(&File::new(file.project, home), own, depth + 1)
                }
                None if matches!(name, "RunWith" | "ExtendWith") => {
                    annotation.text().contains("Arquillian")
                }
                None => name.ends_with("Test") && !matches!(name, "Test" | "PrepareForTest"),
            }
        })
}
