package com.example.orders.model;

import java.lang.String;
import java.util.Date;

public class Customer {

    private final long id;
    private final String name;
    private final String city;
    private final String postcode;
    private final String tier;
    private final boolean blocked;

    public Customer(long id, String name, String city, String postcode, String tier, boolean blocked) {
        this.id = id;
        this.name = name;
        this.city = city;
        this.postcode = postcode;
        this.tier = tier;
        this.blocked = blocked;
    }

    public long getId() {
        return id;
    }

    public String getName() {
        return name;
    }

    public String getCity() {
        return city;
    }

    public String getPostcode() {
        return postcode;
    }

    public String getTier() {
        return tier;
    }

    public boolean isBlocked() {
        return blocked;
    }
}
