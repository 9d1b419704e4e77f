use std::sync::Arc;

use super::Layer;
use crate::java::{Project, Setting, Source, Unit, in_pool};

fn project(texts: &[&str]) -> Project {
    let unit = |text: &&str| Arc::new(Unit::new(Source::parse(&text.as_bytes().into()).unwrap()));
    Project::new(17, Setting::default(), texts.iter().map(|it| ("Some.java", Some(unit(it)))))
}

/// Each chain that goes no further.
fn chains(texts: &[&str]) -> Vec<String> {
    let project = project(texts);
    let application = in_pool(|| project.application());
    let ends = application.endpoints.iter().flat_map(|endpoint| {
        let is_end = |at: &usize| endpoint.steps.iter().all(|it| it.caller != Some(*at));
        (0..endpoint.steps.len()).filter(is_end).map(|at| endpoint.chain_to(at))
    });
    ends.collect()
}

#[test]
fn a_layer_goes_by_annotation_then_supertype_then_name() {
    let project = project(&[
        "@Service class OddRepository implements Odd {} interface Odd {}",
        "interface PetService extends JpaRepository<Pet, Long> {}",
        "@Stateless class PetDao {} @Stateless class Trades {} class MailServiceImpl {}",
        "@UseCase class Pay {} @Service @interface UseCase {}",
        "@FeignClient @Path(\"a\") interface Remote {} class Pet {}",
    ]);
    let application = in_pool(|| project.application());
    let classes = |layer| application.classes_in(layer).map(|it| &**it).collect::<Vec<_>>();
    assert_eq!(
        classes(Layer::Service),
        ["MailServiceImpl", "Odd", "OddRepository", "Pay", "Trades"]
    );
    assert_eq!(classes(Layer::Repository), ["PetDao", "PetService"]);
    assert!(classes(Layer::Controller).is_empty());
}

#[test]
fn follows_a_handler_through_an_interface_to_an_inherited_query() {
    let found = chains(&[
        r#"@RestController @RequestMapping(Web.ROOT + "/pets/") class Web {
            static final String ROOT = "/api";
            Pets pets;
            @GetMapping(path = "{id}", produces = "text/plain") Object get(long id) { return load(id); }
            @RequestMapping(value = {"/a", "/b"}, method = {RequestMethod.PUT, POST}) void put() { put(); }
            private Object load(long id) { return pets.find(id).name(); }
        }"#,
        "interface Pets { Pet find(long id); Pet find(String name); } class Pet { String name() { return null; } }",
        "@Service class Shop implements Pets {
            Store store;
            public Pet find(String name) { return null; }
            public Pet find(long id) { return store.findById(id).orElseThrow(); }
        }",
        "import org.springframework.data.repository.CrudRepository; interface Store extends CrudRepository<Pet, Long> {}",
    ]);
    let get = "GET /api/pets/{id}: Web.get → Web.load → Shop.find → Store.findById";
    assert_eq!(found, [get, "PUT|POST /api/pets/a: Web.put", "PUT|POST /api/pets/b: Web.put"]);
}

#[test]
fn reads_jax_rs_from_an_interface_and_a_base_class() {
    let found = chains(&[
        r#"@ApplicationPath("rest") class App {}"#,
        r#"@Path("quotes") interface Api { @GET @Path("/{symbol}") String get(String symbol); }"#,
        r#"abstract class Base { @DELETE public void clear() {} @Path("sub") Object sub() { return null; } }"#,
        "class Quotes extends Base implements Api { public String get(String symbol) { return symbol; } }",
    ]);
    assert_eq!(
        found,
        ["GET /rest/quotes/{symbol}: Quotes.get", "DELETE /rest/quotes: Quotes.clear"]
    );
}
