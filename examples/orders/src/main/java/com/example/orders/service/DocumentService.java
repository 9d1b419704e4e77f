package com.example.orders.service;

import com.example.orders.model.Order;
import com.example.orders.model.OrderLine;
import java.lang.StringBuffer;
import java.text.SimpleDateFormat;
import org.springframework.stereotype.Service;

@Service
public class DocumentService {

    public String invoice(Order order) {
        StringBuffer text = new StringBuffer();
        text.append("INVOICE ").append(order.getId()).append("\n");
        text.append(order.getCustomer().getName()).append("\n");
        text.append(order.getCustomer().getPostcode()).append(" ");
        text.append(order.getCustomer().getCity()).append("\n");
        text.append("\n");
        for (OrderLine line : order.getLines()) {
            text.append(line.getQuantity()).append(" x ").append(line.getProduct().getName()).append("\n");
        }
        text.append("Total: ").append(order.getTotal()).append(" EUR\n");
        return text.toString();
    }

    public String deliveryNote(Order order) {
        String separator = "----------";
        // build the document body
        StringBuffer note = new StringBuffer();
        note.append("DELIVERY NOTE ").append(order.getId()).append("\n");
        note.append(order.getCustomer().getName()).append("\n");
        note.append(order.getCustomer().getPostcode()).append(" ");
        note.append(order.getCustomer().getCity()).append("\n");
        note.append("\n");
        for (OrderLine item : order.getLines()) {
            note.append(item.getQuantity()).append(" x ").append(item.getProduct().getName()).append("\n");
        }
        return note.toString();
    }
}
