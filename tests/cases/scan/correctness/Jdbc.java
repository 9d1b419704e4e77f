package correctness;

import java.sql.*;
import java.util.*;
import javax.sql.DataSource;

class Jdbc {
    private Connection shared;
    private DataSource pool;
    private PreparedStatement cached;

    List<String> neverClosed(int limit) throws SQLException {
        List<String> names = new ArrayList<>();
        PreparedStatement query = shared.prepareStatement("SELECT name FROM item WHERE n < ?"); // fixed: unclosed-jdbc
        query.setInt(1, limit);
        ResultSet rows = query.executeQuery();
        while (rows.next()) {
            names.add(name(rows));
        }
        return names;
    }

    private String name(ResultSet row) throws SQLException {
        return row.getString(1);
    }

    int closedOnlyOnSuccess() throws SQLException {
        Connection connection = pool.getConnection(); // fixed: unclosed-jdbc
        Statement query = connection.createStatement();
        ResultSet rows = query.executeQuery("SELECT count(*) FROM item");
        if (!rows.next()) {
            query.close();
            return 0;
        }
        int count = rows.getInt(1);
        rows.close();
        query.close();
        connection.close();
        return count;
    }

    void declaredEarlier(String url) {
        Connection connection = null;
        PreparedStatement update = null;
        try {
            connection = DriverManager.getConnection(url); // fixed: unclosed-jdbc
            update = connection.prepareStatement("DELETE FROM item");
            update.executeUpdate();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    void fromAHelper() throws SQLException {
        PreparedStatement update = prepare(shared); // fixed: unclosed-jdbc
        update.execute();
        update.close();
    }

    private PreparedStatement prepare(Connection connection) throws SQLException {
        return connection.prepareStatement("DELETE FROM item"); // dismissed: unclosed-jdbc
    }

    boolean nameless(Connection connection) throws SQLException {
        ResultSet rows = connection.createStatement().executeQuery("SELECT 1"); // fixed: unclosed-jdbc
        return rows.next();
    }

    boolean ofAKeptStatement() throws SQLException {
        ResultSet rows = cached.executeQuery(); // fixed: unclosed-jdbc
        return rows.next();
    }

    void reused() throws SQLException {
        PreparedStatement update = shared.prepareStatement("DELETE FROM item"); // finding: unclosed-jdbc
        update.execute();
        update = shared.prepareStatement("DELETE FROM basket"); // finding: unclosed-jdbc
        update.execute();
    }

    ResultSet returned() throws SQLException {
        Statement query = shared.createStatement(); // dismissed: unclosed-jdbc
        return query.executeQuery("SELECT 1");
    }

    void closedWithItsConnection() throws SQLException {
        try (Connection connection = pool.getConnection()) {
            Statement update = connection.createStatement(); // dismissed: unclosed-jdbc
            update.execute("DELETE FROM item");
        }
    }

    boolean closedInFinally() throws SQLException {
        Statement query = null;
        try {
            query = shared.createStatement();
            return query.executeQuery("SELECT 1").next();
        } finally {
            closeQuietly(query);
        }
    }

    private static void closeQuietly(Statement statement) {
        try {
            if (statement != null) statement.close();
        } catch (SQLException e) {
        }
    }

    void borrowed(Statement statement) throws SQLException {
        Connection connection = statement.getConnection();
        connection.commit();
    }
}
