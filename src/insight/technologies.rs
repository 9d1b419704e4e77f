//! The technologies that the names of libraries' types give away.

pub(crate) const JAVAX: &str = "Java EE (javax)";
pub(super) const SPRING_BOOT: &str = "Spring Boot";
pub(super) const VENDOR: &str = "Server-specific APIs and descriptors";

/// Packages and types, in which `~` stands for `javax` and `jakarta`.
const TECHNOLOGIES: [(&str, &str); 32] = [
    ("EJB", "~.ejb"),
    (
        "EJB 2",
        "~.ejb.SessionBean ~.ejb.EntityBean ~.ejb.MessageDrivenBean ~.ejb.EJBHome ~.ejb.EJBObject \
         ~.ejb.EJBLocalHome ~.ejb.EJBLocalObject",
    ),
    ("Struts 1", "org.apache.struts"),
    ("Struts 2", "org.apache.struts2 com.opensymphony.xwork2"),
    ("Servlets", "~.servlet"),
    ("JSP", "~.servlet.jsp"),
    ("JSF", "~.faces org.primefaces org.richfaces"),
    ("JSF managed beans", "~.faces.bean"),
    (
        "CDI",
        "~.enterprise.context ~.enterprise.inject ~.enterprise.event ~.interceptor ~.decorator",
    ),
    ("Managed executors", "~.enterprise.concurrent"),
    ("WebSocket", "~.websocket"),
    (
        "JDBC",
        "java.sql.Connection java.sql.DriverManager java.sql.Statement java.sql.PreparedStatement \
      java.sql.CallableStatement java.sql.ResultSet javax.sql.DataSource org.springframework.jdbc",
    ),
    ("JPA", "~.persistence"),
    (
        "Hibernate",
        "org.hibernate.Session org.hibernate.SessionFactory org.hibernate.Criteria \
      org.hibernate.Query org.hibernate.query org.hibernate.criterion org.hibernate.cfg \
      org.hibernate.annotations net.sf.hibernate",
    ),
    ("MyBatis", "org.apache.ibatis org.mybatis com.ibatis"),
    ("JTA", "~.transaction"),
    ("JMS", "~.jms org.springframework.jms"),
    ("JNDI", "javax.naming.InitialContext javax.naming.Context"),
    ("JAX-RS", "~.ws.rs"),
    ("JAX-WS", "~.jws ~.xml.ws ~.xml.soap org.apache.cxf"),
    ("JAX-RPC", "javax.xml.rpc org.apache.axis"),
    ("JAXB", "~.xml.bind"),
    ("RMI", "java.rmi.server java.rmi.registry java.rmi.Naming"),
    ("Spring", "org.springframework"),
    ("Spring MVC", "org.springframework.web.bind org.springframework.web.servlet"),
    ("Spring Data", "org.springframework.data"),
    (SPRING_BOOT, "org.springframework.boot"),
    ("Kafka", "org.apache.kafka org.springframework.kafka"),
    ("Log4j 1", "org.apache.log4j"),
    ("Swing", "javax.swing"),
    (VENDOR, "com.ibm.websphere com.ibm.ws com.ibm.wsspi weblogic org.jboss.ejb3 org.jboss.system"),
    (
        JAVAX,
        "javax.ejb javax.servlet javax.faces javax.enterprise javax.inject javax.interceptor \
         javax.decorator javax.persistence javax.transaction javax.jms javax.ws.rs javax.jws \
         javax.xml.ws javax.xml.soap javax.xml.bind javax.xml.rpc javax.websocket javax.json \
         javax.validation javax.mail javax.el javax.batch javax.resource javax.activation \
         javax.annotation.PostConstruct javax.annotation.PreDestroy javax.annotation.Resource \
         javax.annotation.Priority javax.annotation.security",
    ),
];
/// Part of the JDK, though its parent is not.
const XA: &str = "javax.transaction.xa";

/// Those that a type, or a package that is imported whole, belongs to.
pub(super) fn of(name: &str) -> impl Iterator<Item = &'static str> {
    let is_plain = (name.starts_with("java.")
        && !["java.sql", "java.rmi"].iter().any(|it| name.starts_with(it)))
        || lies_in(name, XA);
    let tail = name.strip_prefix("javax").or_else(|| name.strip_prefix("jakarta"));
    let matches = move |entry: &str| {
        let (name, entry) = match entry.strip_prefix('~') {
            Some(entry) => (tail.unwrap_or_default(), entry),
            None => (name, entry),
        };
        lies_in(name, entry)
    };
    let rows = if is_plain { &[][..] } else { &TECHNOLOGIES[..] };
    rows.iter().filter(move |(_, all)| all.split_ascii_whitespace().any(matches)).map(|it| it.0)
}

/// Whether `name` is `outer`, or a name inside it.
pub(super) fn lies_in(name: &str, outer: &str) -> bool {
    name.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
