package shop.app;

import java.util.Vector;
import lombok.Getter;
import shop.core.Tax;

public class Cart {
    @Getter private final int net = 10;

    public int total() {
        return getNet() + Tax.on(getNet()) + Fee.CENTS;
    }
}
