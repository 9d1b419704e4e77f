//! What each target asks of each technology.

use crate::config::Target;
use crate::insight::Dossier;
use crate::insight::technologies::{JAVAX, SPRING_BOOT, VENDOR};

/// What a line of a class costs, relative to the others.
const OF_SETTINGS: usize = 0;
pub(super) const MECHANICAL: usize = 1;
pub(super) const ADAPTED: usize = 4;
pub(super) const REWRITTEN: usize = 10;

pub(super) struct Move {
    when: When,
    pub technology: &'static str,
    pub becomes: &'static str,
    pub weight: usize,
    pub step: &'static str,
}

#[derive(Clone, Copy)]
enum When {
    Always,
    /// Toward Jakarta EE or Spring Boot, from `javax`.
    LeavingJavax,
    ToJakarta,
    /// Unless the project is on Spring Boot already.
    ToBoot,
}

const fn row(
    when: When,
    technology: &'static str,
    becomes: &'static str,
    weight: usize,
    step: &'static str,
) -> Move {
    Move { when, technology, becomes, weight, step }
}

#[rustfmt::skip]
static MOVES: [Move; 27] = [
    row(When::LeavingJavax, JAVAX, "Jakarta EE (jakarta)", MECHANICAL, "Rename `javax` to `jakarta` in imports, descriptors and property names"),
    row(When::LeavingJavax, "EJB 2", "Annotated beans and JPA", REWRITTEN, "Drop the home interfaces, and rewrite entity beans as JPA entities"),
    row(When::LeavingJavax, "JAX-RPC", "JAX-WS or REST", REWRITTEN, "Make the JAX-RPC services again from their WSDL"),
    row(When::LeavingJavax, "Hibernate", "Hibernate 6 or later", ADAPTED, "Replace Hibernate's own `Criteria`, which is gone, and check each HQL query"),
    row(When::LeavingJavax, "Spring", "Spring 6 or later", OF_SETTINGS, "Raise Spring to 6 or later, the first to know `jakarta`"),
    row(When::LeavingJavax, VENDOR, "Standard settings", ADAPTED, "Carry the server's own bindings and APIs over to the new runtime"),
    row(When::ToJakarta, "Struts 1", "Jakarta MVC or Faces", REWRITTEN, "Rewrite the actions and forms, since Apache has ended Struts 1"),
    row(When::ToJakarta, "Struts 2", "Struts 7", ADAPTED, "Raise Struts to 7, whose classes are all under `org.apache.struts2`"),
    row(When::ToJakarta, "JSF managed beans", "CDI beans", ADAPTED, "Turn managed beans into CDI beans, since Faces 4 has dropped them"),
    row(When::ToJakarta, "JSP", "Jakarta Pages", MECHANICAL, "Rename `javax` in the pages' imports and scriptlets"),
    row(When::ToJakarta, "CDI", "Jakarta CDI", OF_SETTINGS, "Check `beans.xml`: since CDI 4 an empty one finds only annotated beans"),
    row(When::ToBoot, "EJB", "Spring beans", ADAPTED, "Turn EJBs into Spring beans, with `@Transactional` wherever the container began a transaction"),
    row(When::ToBoot, "Struts 1", "Spring MVC", REWRITTEN, "Rewrite the actions and forms as controllers"),
    row(When::ToBoot, "Struts 2", "Spring MVC", REWRITTEN, "Rewrite the actions as controllers, whose one instance serves all requests"),
    row(When::ToBoot, "Servlets", "Embedded server", MECHANICAL, "Register servlets, filters and listeners with `@ServletComponentScan` or as beans"),
    row(When::ToBoot, "JSP", "JSP in a WAR, or Thymeleaf", ADAPTED, "Keep WAR packaging, or rewrite the pages: JSP doesn't run from an executable jar"),
    row(When::ToBoot, "JSF", "Spring MVC, or JoinFaces", REWRITTEN, "Rewrite the backing beans as controllers, or keep Faces through JoinFaces"),
    row(When::ToBoot, "CDI", "Spring beans", ADAPTED, "Replace CDI's scopes, producers, events and interceptors with Spring's"),
    row(When::ToBoot, "JAX-RS", "Spring MVC, or Jersey", MECHANICAL, "Register the resources with the Jersey starter, or turn them into controllers"),
    row(When::ToBoot, "JAX-WS", "CXF or Spring Web Services", ADAPTED, "Publish the SOAP services through CXF's starter"),
    row(When::ToBoot, "JMS", "Spring JMS", ADAPTED, "Send with `JmsTemplate` and receive with `@JmsListener`, on a broker of your own"),
    row(When::ToBoot, "JNDI", "Injection", ADAPTED, "Inject what is looked up, since no server binds these names"),
    row(When::ToBoot, "JTA", "Spring transactions", ADAPTED, "Use Spring's transactions. One that spans a database and a queue needs a JTA manager or an outbox"),
    row(When::ToBoot, "JPA", "JPA on Spring Boot", OF_SETTINGS, "Move the settings of `persistence.xml` to `application.properties`"),
    row(When::ToBoot, "WebSocket", "Spring WebSocket", ADAPTED, "Export the endpoints with a `ServerEndpointExporter`"),
    row(When::ToBoot, "Managed executors", "Spring's task executors", ADAPTED, "Replace the server's executors with a `TaskExecutor`"),
    row(When::Always, "Log4j 1", "SLF4J or Log4j 2", MECHANICAL, "Replace Log4j 1, which gets no more fixes"),
];

/// Those of the technologies that the project has.
pub(super) fn toward(dossier: &Dossier, target: Target) -> Vec<&'static Move> {
    let applies = |when| match (when, target) {
        (When::Always, _) => true,
        (When::LeavingJavax, Target::Jakarta | Target::SpringBoot)
        | (When::ToJakarta, Target::Jakarta) => dossier.uses(JAVAX),
        (When::ToBoot, Target::SpringBoot) => !dossier.uses(SPRING_BOOT),
        _ => false,
    };
    MOVES.iter().filter(|it| applies(it.when) && dossier.uses(it.technology)).collect()
}
