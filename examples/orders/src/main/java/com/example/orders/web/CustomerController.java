package com.example.orders.web;

import com.example.orders.model.Customer;
import com.example.orders.repository.CustomerRepository;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.GetMapping;

@RestController
public class CustomerController {

    private final CustomerRepository customers;

    public CustomerController(CustomerRepository customers) {
        this.customers = customers;
    }

    @GetMapping("/customers")
    public List<Customer> search(@RequestParam String city) {
        List<Customer> active = new ArrayList<Customer>();
        for (Customer customer : customers.findByCity(city)) {
            if (customer.isBlocked() == false) {
                active.add(customer);
            }
        }
        return active;
    }
}
