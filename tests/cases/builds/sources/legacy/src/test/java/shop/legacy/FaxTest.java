package shop.legacy;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class FaxTest {
    @Test
    void isLeftOutByItsModule() {
        assertTrue(false);
    }
}
