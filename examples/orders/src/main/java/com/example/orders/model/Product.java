package com.example.orders.model;

import java.io.Serializable;
import java.math.BigDecimal;

public class Product {

    private final String sku;
    private final String name;
    private final BigDecimal price;
    private final int grams;
    private int stock;

    public Product(String sku, String name, BigDecimal price, int grams, int stock) {
        this.sku = sku;
        this.name = name;
        this.price = price;
        this.grams = grams;
        this.stock = stock;
    }

    public String getSku() {
        return sku;
    }

    public String getName() {
        return name;
    }

    public BigDecimal getPrice() {
        return price;
    }

    public int getGrams() {
        return grams;
    }

    public int getStock() {
        return stock;
    }

    public void setStock(int stock) {
        this.stock = stock;
    }

    public boolean canSupply(int quantity) {
        if (stock >= quantity) {
            return true;
        } else {
            return false;
        }
    }
}
