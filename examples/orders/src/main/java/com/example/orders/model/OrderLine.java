package com.example.orders.model;

import java.math.BigDecimal;

public class OrderLine {

    private final Product product;
    private final int quantity;

    public OrderLine(Product product, int quantity) {
        this.product = product;
        this.quantity = quantity;
    }

    public Product getProduct() {
        return product;
    }

    public int getQuantity() {
        return quantity;
    }

    public BigDecimal getAmount() {
        BigDecimal amount = product.getPrice().multiply(BigDecimal.valueOf(quantity));
        return amount;
    }
}
