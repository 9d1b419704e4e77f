package shop.app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class PriceCheck {
    @Test
    void isIncludedByTheBuild() {
        assertTrue(new Cart().getNet() == 10);
    }
}
