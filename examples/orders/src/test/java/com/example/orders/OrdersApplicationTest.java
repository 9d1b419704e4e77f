package com.example.orders;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.delete;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.content;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.jsonPath;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import com.jayway.jsonpath.JsonPath;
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

        mvc.perform(get("/products")).andExpect(jsonPath("$[?(@.sku == 'PEN')].stock").value(35));
    }

    @Test
    void pointsDoubleFromTheFifthOrderThatStands() throws Exception {
        String priceList = "<list><product sku='DESK' price='200.00' grams='9000' stock='9'>Desk</product></list>";
        mvc.perform(post("/products").contentType(MediaType.APPLICATION_XML).content(priceList));
        mvc.perform(get("/orders/points?customer=1")).andExpect(content().string("0"));

        int last = 0;
        for (int i = 0; i < 5; i++) {
            String order = mvc.perform(
                            post("/orders?customer=1").contentType(MediaType.APPLICATION_JSON).content("{\"DESK\": 1}"))
                    .andReturn().getResponse().getContentAsString();
            last = JsonPath.<Integer>read(order, "$.id");
        }
        mvc.perform(get("/orders/points?customer=1")).andExpect(content().string("214"));

        mvc.perform(delete("/orders/" + last));
        mvc.perform(get("/orders/points?customer=1")).andExpect(content().string("85"));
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
