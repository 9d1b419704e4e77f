package com.example.orders.service;

import com.example.orders.model.Customer;
import com.example.orders.model.Order;
import com.example.orders.model.OrderLine;
import com.example.orders.model.OrderStatus;
import com.example.orders.model.Product;
import com.example.orders.repository.CustomerRepository;
import com.example.orders.repository.OrderRepository;
import com.example.orders.repository.ProductRepository;
import com.example.orders.service.PricingService;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Service;

@Service
public class OrderService {

    private final OrderRepository orders;
    private final ProductRepository products;
    private final CustomerRepository customers;
    private final PricingService pricing;
    private int retries;

    public OrderService(
            OrderRepository orders, ProductRepository products, CustomerRepository customers, PricingService pricing) {
        this.orders = orders;
        this.products = products;
        this.customers = customers;
        this.pricing = pricing;
    }

    public synchronized Order place(long customerId, Map<String, Integer> quantities, String coupon, boolean express) {
        if (quantities.size() == 0) {
            throw new IllegalArgumentException("An order needs at least one line");
        }
        Customer customer = customers.findById(customerId);
        if (customer == null) {
            throw new NotFoundException("No customer " + customerId);
        }
        if (customer.isBlocked() == true) {
            throw new IllegalArgumentException("Customer " + customerId + " is blocked");
        }

        Order order = new Order(customer);
        for (String sku : quantities.keySet()) {
            int quantity = quantities.get(sku);
            Product product = products.findBySku(sku);
            if (product != null) {
                if (quantity > 0) {
                    if (product.canSupply(quantity)) {
                        order.getLines().add(new OrderLine(product, quantity));
                    } else {
                        throw new IllegalArgumentException("Not enough " + sku + " in stock");
                    }
                } else {
                    throw new IllegalArgumentException("The quantity of " + sku + " must be positive");
                }
            } else {
                throw new NotFoundException("No product " + sku);
            }
        }

        order.setTotal(pricing.total(order, coupon, express));
        for (OrderLine line : order.getLines()) {
            line.getProduct().setStock(line.getProduct().getStock() - line.getQuantity());
        }
        return orders.save(order);
    }

    public synchronized void cancel(long id) {
        Order order = orders.findById(id);
        if (order != null) {
            if (order.canBeCancelled()) {
                if (order.getLines().size() > 0) {
                    for (OrderLine line : order.getLines()) {
                        line.getProduct().setStock(line.getProduct().getStock() + line.getQuantity());
                    }
                    order.setStatus(OrderStatus.CANCELLED);
                    orders.save(order);
                }
            }
        }
    }

    public synchronized void ship(long id) {
        Order order = get(id);
        if (!(order.getStatus() == OrderStatus.OPEN)) {
            throw new IllegalArgumentException("Order " + id + " is not open");
        }
        order.setStatus(OrderStatus.SHIPPED);
        orders.save(order);
    }

    public Order get(long id) {
        Order order = orders.findById(id);
        if (order == null) {
            throw new NotFoundException("No order " + id);
        }
        return order;
    }

    public List<Order> history(long customerId) {
        return orders.findByCustomer(customerId);
    }
}
