package com.example.orders.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.example.orders.model.Customer;
import com.example.orders.model.Order;
import com.example.orders.model.OrderLine;
import com.example.orders.model.Product;
import com.example.orders.repository.ZoneRepository;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class PricingServiceTest {

    private final PricingService pricing = new PricingService(new ZoneRepository("config/zones.csv"));

    @Test
    void goldCustomersGetTenPercentOff() {
        assertEquals(new BigDecimal("214.20"), pricing.total(twoChairs("GOLD"), null, false));
    }

    @Test
    void welcomeCouponTakesFivePercentOff() {
        assertEquals(new BigDecimal("226.10"), pricing.total(twoChairs("STANDARD"), "WELCOME", false));
    }

    @Test
    void bulkCouponTakesEightPercentOffLargeOrders() {
        Order order = twoChairs("STANDARD");
        assertEquals(new BigDecimal("238.00"), pricing.total(order, "BULK26", false));

        order.getLines().add(new OrderLine(new Product("DESK", "Desk", new BigDecimal("300.00"), 9000, 5), 1));
        assertEquals(new BigDecimal("547.40"), pricing.total(order, "BULK26", false));
    }

    @Test
    void expressCostsExtra() {
        assertEquals(new BigDecimal("248.71"), pricing.total(twoChairs("STANDARD"), null, true));
    }

    private Order twoChairs(String tier) {
        Order order = new Order(new Customer(1, "Head office", "Berlin", "10115", tier, false));
        order.getLines().add(new OrderLine(new Product("CHAIR", "Chair", new BigDecimal("100.00"), 8000, 5), 2));
        return order;
    }
}
