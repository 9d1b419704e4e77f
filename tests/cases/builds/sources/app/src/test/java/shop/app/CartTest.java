package shop.app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class CartTest {
    @Test
    void addsUp() {
        assertTrue(new Cart().total() == 13);
    }

    @Test
    void seesItsSettings() {
        assertTrue(Boolean.getBoolean("flag") && "eu west".equals(System.getProperty("zone")));
    }

    @Tag("slow")
    @Test
    void isLeftOutByTheBuild() {
        assertTrue(false);
    }

    @Tag("docker")
    @Test
    void isLeftOutByItsTag() {
        assertTrue(false);
    }

    @Test
    void needsNetwork() {
        assertTrue(false);
    }
}
