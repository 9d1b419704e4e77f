package com.example.orders.model;

public enum OrderStatus {
    OPEN,
    SHIPPED,
    CANCELLED
}
