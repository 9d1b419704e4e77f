package shop.report;

import java.util.Vector;

public class Report {
    shop.red.Stock stock;
}
