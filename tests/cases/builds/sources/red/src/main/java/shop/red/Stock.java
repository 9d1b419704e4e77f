package shop.red;

import java.util.Vector;

public class Stock {
}
