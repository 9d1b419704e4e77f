//! Which of the project's methods a call may run.

use std::sync::Arc;

use super::calls::Call;
use super::heap::Form;
use super::machine::Machine;
use super::search;
use super::shape::Shape;
use super::trail::Place;
use super::value::Value;
use crate::java::symbols::{Flags, Method};
use crate::java::syntax::{Kind, Role};

const MOST_IMPLEMENTATIONS: usize = 8;

impl<'a> Machine<'_, 'a> {
    /// The methods that may run, and whether that is all of them.
    pub(super) fn bodies(
        &self,
        call: &Call<'a>,
        methods: &[Arc<Method>],
    ) -> (Vec<Place<'a>>, bool) {
        let is_super = call.node.part(Kind::Super).is_some();
        let (mut all, mut is_all) = (Vec::new(), true);
        for method in methods {
            let mut classes = vec![Arc::clone(&method.owner)];
            if let Some(exact) = self.classes_of(&call.receiver, method).filter(|_| !is_super) {
                classes = exact;
            } else if !is_super && !method.flags.has(Flags::STATIC | Flags::PRIVATE | Flags::FINAL)
            {
                let below = search::subtypes(self.file, &method.owner);
                is_all &= below.is_complete || !method.flags.has(Flags::ABSTRACT);
                classes.extend(below.names.iter().cloned());
            }
            for class in classes {
                let found = self.implementations(&class, method);
                is_all &= found.is_some();
                all.extend(
                    found.into_iter().flatten().filter(|it| !all.contains(it)).collect::<Vec<_>>(),
                );
            }
        }
        is_all &= all.len() <= MOST_IMPLEMENTATIONS;
        all.truncate(MOST_IMPLEMENTATIONS);
        (all, is_all)
    }

    /// Those of a receiver that the followed code has made itself.
    fn classes_of(&self, receiver: &Value<'a>, method: &Method) -> Option<Vec<Arc<str>>> {
        let is_virtual = !method.flags.has(Flags::STATIC | Flags::PRIVATE);
        if !is_virtual || receiver.objects.is_empty() || receiver.shape != Shape::Nothing {
            return None;
        }
        let classes = self.state.heap.objects(receiver).map(|it| match &it.form {
            Form::Instance(class) if self.file.is_subclass(class, &method.owner) == Some(true) => {
                Some(Arc::clone(class))
            }
            _ => None,
        });
        classes.collect()
    }

    /// What `class` has for `method`. Where generics blur that, all with as many parameters.
    fn implementations(&self, class: &str, method: &Method) -> Option<Vec<Place<'a>>> {
        let erased = |it: &Method| it.parameters.iter().map(|it| it.erased()).collect::<Vec<_>>();
        let mut found = Vec::new();
        for above in &self.file.ancestry(class)?.classes {
            let named = above.methods_named(&method.name).iter();
            let fitting: Vec<_> =
                named.filter(|it| it.parameters.len() == method.parameters.len()).collect();
            let same: Vec<_> =
                fitting.iter().copied().filter(|it| erased(it) == erased(method)).collect();
            let chosen = if same.is_empty() { &fitting } else { &same };
            for concrete in chosen.iter().filter(|it| !it.flags.has(Flags::ABSTRACT)) {
                let (home, node) = self.file.locate(concrete.origin)?;
                node.of(Kind::MethodDeclaration)?.get(Role::Body)?;
                found.push(Place { home, node });
            }
            if !same.is_empty() && !found.is_empty() {
                break;
            }
        }
        Some(found)
    }
}
