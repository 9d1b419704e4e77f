package com.example.orders;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.content;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.jsonPath;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.AutoConfigureMockMvc;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.http.MediaType;
import org.springframework.test.web.servlet.MockMvc;

@SpringBootTest(properties = "spring.main.banner-mode=off")
@AutoConfigureMockMvc
class OrdersApplicationTest {

    @Autowired
    private MockMvc mvc;

    @Test
    void takesAnOrderForAnImportedProduct() throws Exception {
        String priceList = "<list><product sku='PEN' price='2.00' grams='10' stock='40'>Pen</product></list>";
        mvc.perform(post("/products").contentType(MediaType.APPLICATION_XML).content(priceList))
                .andExpect(content().string("1"));

        mvc.perform(post("/orders?customer=2").contentType(MediaType.APPLICATION_JSON).content("{\"PEN\": 5}"))
                .andExpect(status().isCreated())
                .andExpect(jsonPath("$.total").value(17.85));

        mvc.perform(get("/products")).andExpect(jsonPath("$[0].stock").value(35));
    }

    @Test
    void searchLeavesOutBlockedCustomers() throws Exception {
        mvc.perform(get("/customers?city=Berlin"))
                .andExpect(jsonPath("$.length()").value(1))
                .andExpect(jsonPath("$[0].name").value("Head office"));
    }

    @Test
    void unknownOrderIsNotFound() throws Exception {
        mvc.perform(get("/orders/999")).andExpect(status().isNotFound());
    }
}
