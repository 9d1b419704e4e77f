package com.example.orders.repository;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ZoneRepositoryTest {

    private final ZoneRepository zones = new ZoneRepository("config/zones.csv");

    @Test
    void findsTheZoneByPrefix() throws IOException {
        assertEquals(2, zones.findZone("80331"));
    }

    @Test
    void unlistedPostcodesAreRemote() throws IOException {
        assertEquals(3, zones.findZone("01067"));
    }
}
