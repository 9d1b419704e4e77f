package shop.core;

import java.util.Vector;

public class Tax {
    public static int on(int net) {
        return net / 5;
    }
}
