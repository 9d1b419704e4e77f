package shop.legacy;

import java.util.Vector;

public class Fax {
}
