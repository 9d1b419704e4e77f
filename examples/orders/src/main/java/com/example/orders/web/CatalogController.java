package com.example.orders.web;

import com.example.orders.model.Product;
import com.example.orders.service.CatalogService;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/products")
public class CatalogController {

    private final CatalogService catalog;

    public CatalogController(CatalogService catalog) {
        this.catalog = catalog;
    }

    @GetMapping
    public List<Product> list() {
        return catalog.list();
    }

    @PostMapping(consumes = MediaType.APPLICATION_XML_VALUE)
    public int upload(InputStream body) throws IOException {
        return catalog.importPriceList(body);
    }
}
