package com.example.orders.repository;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Repository;

/** Shipping zones, from the file that the carrier sends each quarter. */
@Repository
public class ZoneRepository {

    private static final int REMOTE_ZONE = 3;

    private final String zonesFile;

    public ZoneRepository(@Value("${orders.zones-file}") String zonesFile) {
        this.zonesFile = zonesFile;
    }

    public int findZone(String postcode) throws IOException {
        BufferedReader reader = new BufferedReader(new FileReader(zonesFile, StandardCharsets.UTF_8));
        String line;
        while ((line = reader.readLine()) != null) {
            if (line.length() == 0 || line.startsWith("#")) {
                continue;
            }
            String[] fields = line.split(",");
            if (postcode.startsWith(fields[0])) {
                return Integer.parseInt(fields[1].trim());
            }
        }
        reader.close();
        return REMOTE_ZONE;
    }
}
