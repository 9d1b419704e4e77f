package com.example.orders.service;

import java.math.BigDecimal;
import java.math.RoundingMode;

public class TaxCalculator {

    private static final BigDecimal RATE = new BigDecimal("0.19");
    private static final BigDecimal OLD_RATE = new BigDecimal("0.16");

    /**
     * Gives the tax on a price, rounded to cents.
     *
     * @param price the price without tax
     * @return the tax alone
     */
    public BigDecimal taxOn(BigDecimal net) {
        return net.multiply(RATE).setScale(2, RoundingMode.HALF_UP);
    }
}
