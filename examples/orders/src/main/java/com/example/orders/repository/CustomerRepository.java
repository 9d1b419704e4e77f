package com.example.orders.repository;

import com.example.orders.model.Customer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.stereotype.Repository;

@Repository
public class CustomerRepository {

    private final DataSource dataSource;

    public CustomerRepository(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    public Customer findById(long id) {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement statement = connection.prepareStatement("SELECT * FROM customer WHERE id = ?")) {
            statement.setLong(1, id);
            try (ResultSet rs = statement.executeQuery()) {
                return rs.next() ? toCustomer(rs) : null;
            }
        } catch (SQLException e) {
            throw new IllegalStateException("Could not load customer " + id, e);
        }
    }

    public List<Customer> findByCity(String city) {
        List<Customer> customers = new ArrayList<Customer>();
        String sql = "SELECT * FROM customer WHERE city = '" + city + "' ORDER BY id";
        try (Connection connection = dataSource.getConnection();
                Statement statement = connection.createStatement();
                ResultSet rs = statement.executeQuery(sql)) {
            while (rs.next()) {
                customers.add(toCustomer(rs));
            }
        } catch (SQLException e) {
            throw new IllegalStateException("Could not search customers", e);
        }
        return customers;
    }

    private Customer toCustomer(ResultSet rs) throws SQLException {
        return new Customer(
                rs.getLong("id"),
                rs.getString("name"),
                rs.getString("city"),
                rs.getString("postcode"),
                rs.getString("tier"),
                rs.getBoolean("blocked"));
    }
}
