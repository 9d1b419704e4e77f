use super::super::candidate::Candidate;
use super::super::tests::draft;
use super::super::{Fault, Rejection};

const IMPORTS: &str = "import static org.junit.jupiter.api.Assertions.*;
import static org.mockito.Mockito.*;
import static java.util.UUID.randomUUID;
import java.io.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.*;
import org.springframework.test.util.ReflectionTestUtils;
import shop.Timer;";

fn linted(members: &str) -> Candidate {
    let mut candidate = Candidate::new(&draft("CartTest", IMPORTS, members));
    super::apply(&mut candidate);
    candidate
}

fn rejection(body: &str) -> Option<Rejection> {
    linted(&format!("@Mock Repo repo;\n@Test void it() {{\n{body}\n}}")).rejected.pop()
}

#[test]
fn forbidden_uses_are_named() {
    for (code, named) in [
        ("Thread.sleep(1);", "sleep"),
        ("TimeUnit.SECONDS.sleep(1);", "sleep"),
        ("use(LocalDate.now());", "clock"),
        ("use(Instant::now);", "clock"),
        ("use(new Date());", "clock"),
        ("use(java.lang.System.nanoTime());", "clock"),
        ("use(randomUUID());", "random"),
        ("use(new Random());", "random"),
        ("new java.net.Socket();", "network"),
        ("new FileWriter(name);", "files"),
        ("new Thread(task).start();", "threads"),
        ("System.exit(1);", "end the JVM"),
        ("System.setProperty(a, b);", "properties"),
        (
            "System.setProperty(Context.INITIAL_CONTEXT_FACTORY, Ldap.class.getName());",
            "properties",
        ),
        ("Cart.class.getDeclaredField(name).setAccessible(true);", "reflection"),
        ("ReflectionTestUtils.setField(cart, name, 1);", "reflection"),
        ("org.springframework.boot.SpringApplication.run(App.class);", "Spring"),
        ("Assumptions.assumeTrue(flag);", "skipped"),
        ("burnish.boot.Probes.enter(1);", "Burnish"),
        ("mockStatic(Cart.class);", "static mock"),
    ] {
        let found = rejection(&format!("{code}\nassertTrue(cart.isEmpty());")).expect(code);
        assert_eq!(found.fault, Fault::Forbidden);
        assert!(found.message.contains(named) && found.message.contains(code), "{found:?}");
    }
}

#[test]
fn fixed_values_mocks_and_namesakes_are_allowed() {
    for code in [
        "use(LocalDate.now(clock), new Date(0L), Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));",
        "use(mock(Random.class), mock(java.net.Socket.class), new Random(1), new File(\"a\"));",
        "use(new Timer(), dog.sleep(1), \"Thread.sleep(1)\");",
        "try (MockedStatic<Cart> all = mockStatic(Cart.class)) {}",
    ] {
        assert_eq!(rejection(&format!("{code}\nassertTrue(cart.isEmpty());")), None, "{code}");
    }
}

#[test]
fn a_fault_costs_the_tests_that_need_it() {
    let tests = "@Test void slow() { rest(); assertTrue(cart.isEmpty()); }
        @Test void quick() { assertTrue(cart.isEmpty()); }
        @Test @Disabled void off() { assertTrue(cart.isEmpty()); }
        void rest() { nap(); }
        void nap() { Thread.sleep(1); }
        long unused() { return System.nanoTime(); }";
    let candidate = linted(tests);
    assert_eq!(candidate.standing(), ["quick"]);
    assert!(!candidate.draft.text.contains("sleep") && !candidate.draft.text.contains("nanoTime"));

    let candidate = linted(&format!("{tests}\n@BeforeEach void setUp() {{ rest(); }}"));
    assert!(candidate.rejected.iter().any(|it| it.test.is_none()) && !candidate.is_alive());
}

#[test]
fn an_assertion_must_be_able_to_fail() {
    for code in [
        "cart.add(1);",
        "signer.verify(cart); cart.assertValid();",
        "assertTrue(true);",
        "int two = 1 + 1; assertEquals(2, two, \"sum\");",
        "assertEquals(1, \"a\".length());",
        "assertTrue(cart.isEmpty() || true);",
        "assertEquals(cart.total(), cart.total());",
        "Cart cart = shop.cart(); Cart same = cart; assertSame(cart, same);",
        "Cart cart = new Cart(); assertNotNull(cart);",
        "assertThat(new Cart()).as(\"cart\").isNotNull();",
        "assertThat(new Cart(), is(notNullValue()));",
        "assertThat(cart.total());",
        "when(repo.find()).thenReturn(order); assertEquals(order, repo.find());",
        "Tax tax = mock(Tax.class); int rate = tax.rate(); assertThat(rate).isEqualTo(3);",
        "assertThrows(Oops.class, () -> repo.find());",
        "assertThrows(Oops.class, () -> { throw new Oops(); });",
        "try { assertEquals(1, cart.total()); } catch (AssertionError ignored) {}",
        "try { cart.add(-1); fail(); } catch (Throwable expected) {}",
    ] {
        assert_eq!(rejection(code).map(|it| it.fault), Some(Fault::Toothless), "{code}");
    }
    for code in [
        "assertEquals(new Cart(), new Cart());",
        "assertSame(Cart.shared(), Cart.shared());",
        "int first = ids.next(); int second = ids.next(); assertNotEquals(first, second);",
        "int total = 0; total += cart.total(); assertEquals(0, total);",
        "List<Order> all = new ArrayList<>(); cart.fill(all); assertThat(all).isEmpty();",
        "assertNotNull(cart.owner());",
        "assertEquals(3, Cart.FEE);",
        "assertEquals(repo.name(), cart.name());",
        "when(repo.find()).thenReturn(order); assertSame(order, service.find());",
        "assertThat(cart.total(), is(3));",
        "assertAll(() -> assertTrue(cart.isEmpty()));",
        "assertThrows(Oops.class, () -> new Cart(-1));",
        "assertThatThrownBy(cart::pay).isInstanceOf(Oops.class);",
        "try { cart.add(-1); fail(); } catch (Oops expected) {}",
        "cart.pay(); verify(repo).save(any());",
        "InOrder order = inOrder(repo); cart.pay(); order.verify(repo).save(any());",
        "cart.pay(); then(repo).should().save(any());",
    ] {
        assert_eq!(rejection(code), None, "{code}");
    }
    let candidate = linted(
        "@Test(expected = Oops.class) void expects() { cart.pay(); }
        @Test void delegates() { check(cart); }
        @Test void pretends() { assertFine(cart); }
        void check(Cart cart) { assertTrue(cart.isEmpty()); }
        void assertFine(Cart cart) { assertFine(cart); }",
    );
    assert_eq!(candidate.standing(), ["expects", "delegates"]);
}
