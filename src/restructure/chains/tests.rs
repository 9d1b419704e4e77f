use super::FlowRefactor;
use crate::restructure::prelude::*;
use crate::restructure::testing::Case;

const WEB: &str = r#"@RestController @RequestMapping("/orders") class Web {
    OrderService service;
    @GetMapping("/{id}") Object get(long id) { return service.get(id); }
    @DeleteMapping({"/{id}", "/old/{id}"}) void cancel(long id) { service.get(id); }
    @GetMapping Object all() { return null; }
}"#;
const SERVICE: &str = "class OrderService {
    OrderRepository orders;
    Object get(long id) {
        if (id > 0) { if (id < 9) { return orders.find(id); } }
        return null;
    }
    void idle(int n) { if (n > 0) { if (n < 9) { n++; } } }
}";
const REPOSITORY: &str = "class OrderRepository { Object find(long id) { return null; } }";

fn messages(text: &str, others: &[&str]) -> Vec<String> {
    let case = others.iter().fold(Case::new(&FlowRefactor, text), |case, it| case.beside(it));
    case.found().into_iter().map(|it| it.message).collect()
}

#[test]
fn reports_once_a_controller_that_goes_round_a_service() {
    let web = r#"@RestController class Web {
        OrderRepository orders;
        @GetMapping("/orders/{id}") Object get(long id) { return orders.find(id); }
        @GetMapping("/first") Object first() { return orders.find(1); }
    }"#;
    let wanted = "`Web` calls `OrderRepository` itself, though the service `OrderService` works with it: \
        `GET /orders/{id}: Web.get → OrderRepository.find`.";
    assert_eq!(messages(web, &[SERVICE, REPOSITORY]), [wanted]);
    let declined = Case::new(&FlowRefactor, web).beside(SERVICE).beside(REPOSITORY).declined();
    assert!(matches!(declined, Declined::Harmful(remedy) if remedy.contains("behind a method")));
    assert!(messages(web, &[REPOSITORY, "class MailService {}"]).is_empty());
}

#[test]
fn a_query_in_a_controller_is_a_habit_where_there_are_no_services() {
    let web = r#"import jakarta.persistence.*; @Path("a") class Web {
        EntityManager store;
        @GET Object get() { return store.find(null, 1); }
    }"#;
    assert_eq!(
        messages(web, &[SERVICE]),
        ["`Web` uses `EntityManager` itself: `GET /a: Web.get`."]
    );
    assert!(messages(web, &[]).is_empty());
}

#[test]
fn reports_dependencies_that_point_upwards() {
    let repository = "import javax.servlet.http.HttpSession; class OrderRepository {
        OrderService service; Web web;
        Object find(long id) { service.idle(1); return null; }
        void remember(HttpSession session) {}
    }";
    let chain =
        "GET /orders/{id}: Web.get → OrderService.get → OrderRepository.find → OrderService.idle";
    let wanted = [
        "`OrderRepository` depends on the controller `Web`.".to_owned(),
        format!("`OrderRepository` calls the service `OrderService`: `{chain}`."),
        "`OrderRepository` depends on `HttpSession`.".to_owned(),
    ];
    assert_eq!(messages(repository, &[WEB, SERVICE]), wanted);
}

#[test]
fn a_client_of_another_program_may_know_http() {
    let with = |field: &str| {
        let service = format!(
            "import org.springframework.http.*; class RateService {{ {field} ResponseEntity<String> last; }}"
        );
        messages(&service, &[WEB]).len()
    };
    assert_eq!((with(""), with("RestTemplate rates;")), (1, 0));
}

#[test]
fn a_shared_method_needs_a_test_of_each_flow() {
    let case = Case::new(&FlowRefactor, SERVICE).beside(WEB).beside(REPOSITORY);
    assert!(case.found().is_empty());
    let case = case.configured("complexity = 3");
    let [found] = &case.found()[..] else { panic!("one for the class") };
    assert!(found.message.contains("`GET /orders/{id}: Web.get → OrderService.get`, `DELETE "));
    let lines = |need: &Need| need.runs.iter().map(|it| it.lines.clone()).collect::<Vec<_>>();
    assert_eq!(found.needs.iter().map(lines).collect::<Vec<_>>(), [[3..4, 3..7], [4..5, 3..7]]);
    let Some(Question::Rewrite(brief)) = &found.question else { panic!("it asks for code") };
    assert_eq!(brief.members, ["OrderService.get(long)"]);
    let paths: Vec<&str> = brief.context.iter().map(|it| it.path.as_str()).collect();
    assert_eq!(paths, ["Web.java", "OrderRepository.java", "Web.java"]);
    assert!(matches!(case.declined(), Declined::Unable(_)));
}
