package com.example.orders.repository;

import com.example.orders.model.Product;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Repository;

@Repository
public class ProductRepository {

    private static final int PAGE_SIZE = 50;

    private final Map<String, Product> products = new TreeMap<String, Product>();

    public synchronized void save(Product product) {
        products.put(product.getSku(), product);
    }

    public synchronized Product findBySku(String sku) {
        return products.get(sku);
    }

    public synchronized List<Product> findAll() {
        return new ArrayList<Product>(products.values());
    }
}
