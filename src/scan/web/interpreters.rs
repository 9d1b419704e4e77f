//! Outside text that is run, or that names what is run. No patch can know what it should allow.

use super::pieces::prefix;
use super::sink::{Sink, if_sink, may_be_text};
use crate::finding::Severity;
use crate::java::File;
use crate::scan::flow::Danger;
use crate::scan::rule::{Rule, Ruling, Spot};

pub(super) const SCRIPT: Rule = Rule {
    name: "script-injection",
    cwe: 94,
    severity: Severity::High,
    title: "Keep outside text out of a script",
    evidence: "runs a script with outside text in it",
    why: "A script can call any Java class, so whoever sends the text can run code on this \
          machine. Keep the script fixed, and hand it values through its bindings.",
    danger: Some(Danger::Code),
    triage: Some(|file, spot| {
        if_sink(spot, |sink| sink.seems_on(file, ENGINES, &["engine", "groovy", "interpreter"]))
    }),
    fix: None,
    keeps_results: true,
};

pub(super) const EXPRESSION: Rule = Rule {
    name: "expression-injection",
    cwe: 917,
    title: "Keep outside text out of an expression",
    evidence: "evaluates an expression with outside text in it",
    why: "SpEL, EL, OGNL and MVEL can call any Java method, so whoever sends the text can run code \
          on this machine. Keep the expression fixed, and hand it values as variables.",
    triage: Some(|file, spot| {
        let words = ["spel", "expression", "mvel", "ognl", "jexl", "valuestack"];
        if_sink(spot, |sink| {
            may_be_text(file, spot.value) && sink.seems_on(file, EVALUATORS, &words)
        })
    }),
    ..SCRIPT
};

pub(super) const TEMPLATE: Rule = Rule {
    name: "template-injection",
    cwe: 1336,
    title: "Keep outside text out of a template",
    evidence: "reads outside text as a template",
    why: "A template's directives can reach Java objects, and through them run code on this \
          machine. Keep the template fixed, and put the text into its model.",
    triage: Some(|file, spot| {
        let words = ["velocity", "template", "handlebars", "pebble"];
        if_sink(spot, |sink| sink.seems_on(file, TEMPLATES, &words))
    }),
    ..SCRIPT
};

pub(super) const JNDI: Rule = Rule {
    name: "jndi-injection",
    cwe: 74,
    title: "Keep outside text from choosing a JNDI name",
    evidence: "looks up a name that comes from outside",
    why: "A name such as `ldap://host/x` makes this machine fetch an object from that host and \
          build it, which can run code. Take the name from a fixed list.",
    triage: Some(jndi),
    ..SCRIPT
};

pub(super) const REFLECTION: Rule = Rule {
    name: "unsafe-reflection",
    cwe: 470,
    severity: Severity::Medium,
    title: "Keep outside text from choosing a class or a method",
    evidence: "finds a class or a method by a name that comes from outside",
    why: "The sender can pick code that was never meant to be reached. Look the name up in a \
          fixed map of what is allowed.",
    triage: Some(|file, spot| {
        let classes = ["java.lang.Class", "java.lang.ClassLoader"];
        if_sink(spot, |sink| {
            may_be_text(file, spot.value) && sink.seems_on(file, &classes, &["class"])
        })
    }),
    ..SCRIPT
};

const ENGINES: &[&str] = &[
    "javax.script.ScriptEngine",
    "groovy.lang.GroovyShell",
    "groovy.lang.GroovyClassLoader",
    "groovy.util.Eval",
    "bsh.Interpreter",
    "org.mozilla.javascript.Context",
];

const EVALUATORS: &[&str] = &[
    "javax.el.ELProcessor",
    "javax.el.ExpressionFactory",
    "javax.validation.ConstraintValidatorContext",
    "org.springframework.expression.ExpressionParser",
    "org.springframework.expression.spel.standard.SpelExpressionParser",
    "ognl.Ognl",
    "com.opensymphony.xwork2.util.ValueStack",
    "org.mvel2.MVEL",
    "org.apache.commons.jexl2.JexlEngine",
    "org.apache.commons.jexl3.JexlEngine",
];

const TEMPLATES: &[&str] = &[
    "org.apache.velocity.app.Velocity",
    "org.apache.velocity.app.VelocityEngine",
    "freemarker.template.Template",
    "freemarker.cache.StringTemplateLoader",
    "com.github.jknack.handlebars.Handlebars",
    "com.hubspot.jinjava.Jinjava",
    "com.mitchellbosecke.pebble.PebbleEngine",
    "io.pebbletemplates.pebble.PebbleEngine",
];

fn jndi<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    let contexts = ["javax.naming.Context", "org.springframework.jndi.JndiTemplate"];
    if !Sink::of(spot).is_some_and(|it| it.seems_on(file, &contexts, &["jndi", "initialcontext"])) {
        return Ruling::Unrelated;
    }
    // Only a scheme, which ends before the first `/`, can name another host.
    let start = prefix(file, spot.value);
    if start.starts_with("java:") || start.contains('/') && !start.contains(':') {
        return Ruling::Harmless("The name's fixed start keeps the look-up local.".to_owned());
    }
    Ruling::Flaw(spot)
}
