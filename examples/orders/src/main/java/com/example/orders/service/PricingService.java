package com.example.orders.service;

import com.example.orders.model.Customer;
import com.example.orders.model.Order;
import com.example.orders.model.OrderLine;
import com.example.orders.model.Product;
import com.example.orders.repository.ZoneRepository;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.*;
import org.springframework.stereotype.Service;

@Service
public class PricingService {

    private static final BigDecimal FREE_SHIPPING_FROM = new BigDecimal("100.00");

    private final ZoneRepository zones;
    private final TaxCalculator taxCalculator = new TaxCalculator();

    public PricingService(ZoneRepository zones) {
        this.zones = zones;
    }

    public BigDecimal total(Order order, String coupon, boolean express) {
        Customer customer = order.getCustomer();
        int lineCount = 0;

        // add up the goods
        BigDecimal goods = BigDecimal.ZERO;
        for (OrderLine line : order.getLines()) {
            BigDecimal amount = line.getAmount();
            if (line.getQuantity() >= 10) {
                amount = amount.multiply(new BigDecimal("0.95"));
            }
            goods = goods.add(amount);
        }

        // work out the discount
        int percent = 0;
        if (customer.getTier().equals("GOLD")) {
            percent = 10;
        }
        if (coupon != null) {
            if (coupon.length() > 0) {
                if (coupon == "WELCOME") {
                    percent = percent + 5;
                } else {
                    if (coupon.startsWith("BULK")) {
                        if (goods.compareTo(new BigDecimal("500.00")) >= 0) {
                            percent = percent + 8;
                        }
                    }
                }
            }
        }
        BigDecimal net = goods.multiply(BigDecimal.valueOf(100 - percent)).movePointLeft(2);
        net = net.setScale(2, RoundingMode.HALF_UP);

        // work out the shipping
        BigDecimal shipping = BigDecimal.ZERO;
        if (net.compareTo(FREE_SHIPPING_FROM) < 0) {
            int grams = 0;
            for (int i = 0; i < order.getLines().size(); i++) {
                OrderLine line = order.getLines().get(i);
                grams = grams + line.getProduct().getGrams() * line.getQuantity();
            }
            shipping = BigDecimal.valueOf(3L + zoneOf(customer) + grams / 5000);
        }
        if (express == true) {
            shipping = shipping.add(new BigDecimal("9.00"));
        }

        net = net.add(shipping);
        return net.add(taxCalculator.taxOn(net));
    }

    private int zoneOf(Customer customer) {
        try {
            return zones.findZone(customer.getPostcode());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private BigDecimal roundToFiveCents(BigDecimal amount) {
        BigDecimal twenty = BigDecimal.valueOf(20);
        return amount.multiply(twenty).setScale(0, RoundingMode.HALF_UP).divide(twenty);
    }
}
