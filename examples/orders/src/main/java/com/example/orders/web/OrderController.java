package com.example.orders.web;

import com.example.orders.model.Order;
import com.example.orders.model.OrderStatus;
import com.example.orders.service.DocumentService;
import com.example.orders.service.OrderService;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/orders")
public class OrderController {

    private final OrderService orders;
    private final DocumentService documents;

    public OrderController(OrderService orders, DocumentService documents) {
        this.orders = orders;
        this.documents = documents;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    public Order place(
            @RequestParam long customer,
            @RequestParam(required = false) String coupon,
            @RequestParam(defaultValue = "false") boolean express,
            @RequestBody Map<String, Integer> quantities) {
        return orders.place(customer, quantities, coupon, express);
    }

    @GetMapping("/{id}")
    public Order get(@PathVariable long id) {
        return orders.get(id);
    }

    @DeleteMapping("/{id}")
    public void cancel(@PathVariable long id) {
        orders.cancel(id);
    }

    @PostMapping(path = "/{id}/shipment", produces = MediaType.TEXT_PLAIN_VALUE)
    public String ship(@PathVariable long id) {
        orders.ship(id);
        return documents.deliveryNote(orders.get(id));
    }

    @GetMapping(path = "/{id}/invoice", produces = MediaType.TEXT_PLAIN_VALUE)
    public String invoice(@PathVariable long id) {
        return documents.invoice(orders.get(id));
    }

    @GetMapping("/points")
    public int loyaltyPoints(@RequestParam long customer) {
        List<Order> history = orders.history(customer);
        if (history.size() == 0) {
            return 0;
        }
        BigDecimal spent = BigDecimal.ZERO;
        int counted = 0;
        for (Order order : history) {
            if (order.getStatus() != OrderStatus.CANCELLED) {
                spent = spent.add(order.getTotal());
                counted++;
            }
        }
        int points = spent.intValue() / 10;
        if (counted >= 5) {
            points = points * 2;
        }
        return Math.min(points, 1000);
    }
}
