//! A test's body: arrange, act and assert, with blank lines between.

use super::code::{Code, Page};
use super::english::last_words;
use super::scope::{names_for, noun};
use super::tree;
use super::types::{self, simple_name};
use super::writer::Writer;
use crate::coverage::conventions::{Assertions, Framework};
use crate::jvm::explorer::case::{Case, Check, Expression, Restore, Statement, Variable};

impl Writer<'_> {
    pub(super) fn body(&mut self, case: &Case) -> Option<String> {
        let mut page = Page::new(&self.conventions.look, 2);
        for Restore { saved, value, .. } in &case.restores {
            page.statement(&self.definition(saved, value)?);
        }
        if !case.restores.is_empty() {
            page.open("try");
        }
        for (at, statement) in case.arrange.iter().enumerate() {
            page.statement(&self.statement(statement, &case.arrange[..at], false)?);
        }
        // The last of several setters is no more the act than the others.
        let sets = |it: &Expression| tree::method(it).is_some_and(|name| name.starts_with("set"));
        let goes_on = matches!(case.arrange.last(), Some(Statement::Do { value }) if sets(value));
        if !(goes_on && case.name.is_some() && sets(&case.act.value)) {
            page.blank();
        }
        match &case.act.throws {
            Some(thrown) => self.expect(&mut page, case, thrown)?,
            None => self.act(&mut page, case)?,
        }
        page.text = page.text.trim_end().to_owned() + "\n";
        if !case.restores.is_empty() {
            self.restore(&mut page, &case.restores)?;
        }
        Some(page.text)
    }

    fn restore(&mut self, page: &mut Page<'_>, restores: &[Restore]) -> Option<()> {
        page.reopen("finally");
        for Restore { saved, owner, setter, .. } in restores {
            page.statement(&self.expression(&Expression::StaticCall {
                owner: owner.clone(),
                method: setter.clone(),
                arguments: vec![Expression::Variable { id: saved.id }],
                throws: false,
            })?);
        }
        page.close();
        Some(())
    }

    fn act(&mut self, page: &mut Page<'_>, case: &Case) -> Option<()> {
        let value = &case.act.value;
        (!case.checks.is_empty()).then_some(())?;
        if let Some(result) = case.act.result.as_ref().filter(|_| self.fits_in_its_check(case)) {
            let mut check = case.checks.first()?.clone();
            tree::in_check_mut(&mut check)
                .into_iter()
                .for_each(|it| tree::substitute(it, result.id, value));
            let mut alone = page.continuation();
            self.checks(&mut alone, &[check])?;
            if alone.text.lines().count() == 1 {
                page.text.push_str(&alone.text);
                return Some(());
            }
        }
        let statement = match &case.act.result {
            Some(result) => {
                let is_common = ["java.", "javax."].iter().any(|it| result.ty.starts_with(it))
                    || !result.ty.contains('.');
                let has_name = !is_common
                    || matches!(value, Expression::New { .. })
                    || noun(&result.ty).ends_with('s');
                let mut wishes = names_for(value);
                wishes.extend(
                    has_name.then(|| noun(&result.ty)).filter(|it| last_words(it, 1) != "strings"),
                );
                wishes.extend(["result", "actual"].map(String::from));
                self.expression(value)?.assigned_to(self.declare(result, &wishes)?)
            }
            None => self.action(value)?,
        };
        page.statement(&statement);
        page.blank();
        self.checks(page, &case.checks)
    }

    fn expect(&mut self, page: &mut Page<'_>, case: &Case, thrown: &str) -> Option<()> {
        let conventions = self.conventions;
        let is_fluent = conventions.habits.assertions == Assertions::AssertJ
            && conventions.level >= 8
            && conventions.class_path.offers(super::assertions::ASSERTJ, "assertThatThrownBy");
        if is_fluent && let Some((statement, rest)) = self.thrown_by(case, thrown) {
            page.statement(&statement);
            return self.checks(page, &rest);
        }
        // The checks may use any method of the class that is thrown.
        let result =
            case.act.result.clone().map(|it| Variable { ty: thrown.to_owned(), hint: None, ..it });
        let Some(catcher) = conventions.catcher() else {
            // It would catch the failure too.
            (!["AssertionError", "Error", "Throwable"].contains(&simple_name(thrown)))
                .then_some(())?;
            page.open("try");
            page.statement(&self.action(&case.act.value)?);
            let message = format!("\"Expected {}\"", types::identifier(simple_name(thrown))?);
            page.statement(&self.plain_call("fail", vec![message.into()]));
            let caught = match &result {
                Some(result) => self.declare(result, &["thrown".to_owned()])?,
                None => format!("{} {}", self.ty(thrown)?, self.scope.add_other("expected")),
            };
            page.reopen(&format!("catch ({caught})"));
            if case.checks.is_empty() {
                page.line("// As expected.");
            }
            self.checks(page, &case.checks)?;
            page.close();
            return Some(());
        };
        let is_ignored = result.is_none() && conventions.habits.framework == Framework::TestNg;
        let arguments = vec![self.class_literal(thrown)?, self.throwing(&case.act.value)?];
        let call = self.plain_call(if is_ignored { "assertThrows" } else { catcher }, arguments);
        page.statement(&match &result {
            Some(result) => call.assigned_to(self.declare(result, &["thrown".to_owned()])?),
            None => call,
        });
        page.blank();
        self.checks(page, &case.checks)
    }

    pub(super) fn throwing(&mut self, act: &Expression) -> Option<Code> {
        Some(self.deferred(|writer| writer.action(act))?.after("() -> "))
    }

    fn checks(&mut self, page: &mut Page<'_>, checks: &[Check]) -> Option<()> {
        for (at, check) in checks.iter().enumerate() {
            let uses =
                |id| tree::uses(checks[at + 1..].iter().flat_map(tree::in_check).collect(), id);
            let statements = match check {
                Check::Let { variable, value } => vec![self.definition(variable, value)?],
                Check::Verify { call, times, captures } => {
                    let captures: Vec<_> = captures.iter().map(|it| (it, uses(it.id))).collect();
                    self.verify(call, *times, &captures)?
                }
                Check::NoInteractions { mock } => vec![self.no_interactions(mock)?],
                _ => vec![self.assertion(check)?],
            };
            statements.iter().for_each(|it| page.statement(it));
        }
        Some(())
    }
}
