package shop.app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class DatabaseTest {
    @Test
    void isLeftOutByItsName() {
        assertTrue(false);
    }
}
