package com.example.orders.repository;

import com.example.orders.model.Order;
import java.lang.Long;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Repository;

@Repository
public class OrderRepository {

    private final Map<Long, Order> orders = new LinkedHashMap<Long, Order>();
    private long lastId;

    public synchronized Order save(Order order) {
        if (order.getId() == 0) {
            lastId = lastId + 1;
            order.setId(lastId);
        }
        orders.put(order.getId(), order);
        return order;
    }

    public synchronized Order findById(long id) {
        return orders.get(id);
    }

    public synchronized List<Order> findByCustomer(long customerId) {
        List<Order> result = new ArrayList<Order>();
        for (Order order : orders.values()) {
            if (order.getCustomer().getId() == customerId) {
                result.add(order);
            }
        }
        return result;
    }
}
