package shop.red;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class StockTest {
    @Test
    void counts() {
        assertTrue(false, "off by one");
    }
}
