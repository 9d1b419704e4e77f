package com.example.orders.service;

import com.example.orders.model.Product;
import com.example.orders.repository.ProductRepository;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.springframework.stereotype.Service;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

@Service
public class CatalogService {

    private final ProductRepository products;

    public CatalogService(ProductRepository products) {
        this.products = products;
    }

    public List<Product> list() {
        return products.findAll();
    }

    /** Loads a supplier's price list, and returns the number of products in it. */
    public int importPriceList(InputStream xml) throws IOException {
        Document document;
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
            DocumentBuilder builder = factory.newDocumentBuilder();
            document = builder.parse(xml);
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        } catch (SAXException e) {
            throw new IllegalArgumentException("The price list is not valid XML", e);
        }

        List<Product> found = new ArrayList<Product>();
        NodeList nodes = document.getElementsByTagName("product");
        for (int i = 0; i < nodes.getLength(); i++) {
            Element element = (Element) nodes.item(i);
            if (element.hasAttribute("discontinued") == false) {
                found.add(new Product(
                        element.getAttribute("sku"),
                        element.getTextContent().trim(),
                        new BigDecimal(element.getAttribute("price")),
                        Integer.parseInt(element.getAttribute("grams")),
                        Integer.parseInt(element.getAttribute("stock"))));
            }
        }
        if (found.size() == 0) {
            throw new IllegalArgumentException("The price list has no products");
        }
        for (Product product : found) {
            products.save(product);
        }
        return found.size();
    }
}
