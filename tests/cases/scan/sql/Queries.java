package sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javax.persistence.EntityManager;
import org.springframework.jdbc.core.JdbcTemplate;

public class Queries {
    private static final String TABLE = "people";
    private Connection connection;
    private EntityManager entities;
    private JdbcTemplate jdbc;

    public boolean exists(String name) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            String sql = "SELECT 1 FROM " + TABLE + " WHERE name = '" + name.trim() + "'";
            return statement.executeQuery(sql).next(); // fixed: sql-injection
        }
    }

    public int count(String city, String street) throws SQLException {
        StringBuilder sql = new StringBuilder("SELECT COUNT(*) FROM people WHERE 1 = 1");
        if (city != null) {
            sql.append(" AND city = '").append(city).append("'");
        }
        if (street != null) {
            sql.append(" AND street LIKE '%").append(street).append("%'");
        }
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql.toString())) { // fixed: sql-injection
            rows.next();
            return rows.getInt(1);
        }
    }

    public void rename(String name, int id) throws SQLException {
        String sql = "UPDATE people SET name = '" + name + "' WHERE id = ?";
        try (PreparedStatement update = connection.prepareStatement(sql)) { // fixed: sql-injection
            update.setInt(1, id);
            update.executeUpdate();
        }
    }

    public List<?> find(String name) {
        return entities.createQuery("SELECT p FROM Person p WHERE p.name = '" + name + "'").getResultList(); // fixed: jpql-injection
    }

    public void remove(String name) {
        jdbc.update(String.format("DELETE FROM people WHERE name = '%s'", name)); // fixed: sql-injection
    }

    public List<?> sorted(String column) {
        return jdbc.queryForList("SELECT * FROM people ORDER BY " + column); // finding: sql-injection
    }

    public void harmless(String name, int age) {
        jdbc.update("DELETE FROM " + TABLE + " WHERE name = ?", name + "%");
        jdbc.update("DELETE FROM " + TABLE + " WHERE age = " + age);
    }
}
