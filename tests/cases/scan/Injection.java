package sample;

import java.io.*;
import java.nio.file.*;
import java.sql.*;
import java.util.Map;
import java.util.zip.ZipEntry;
import javax.persistence.EntityManager;
import javax.servlet.http.HttpServletRequest;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.RequestParam;

public class Injection {
    private static final String TABLE = "people";
    private static final Map<String, String> COLUMNS = Map.of("name", "name");
    private Statement statement;
    private EntityManager entities;
    private JdbcTemplate jdbc;
    private Path uploads;

    void fromRequest(HttpServletRequest request) throws Exception {
        statement.executeQuery("SELECT * FROM t WHERE a = '" + request.getParameter("a") + "'"); // finding: sql-injection
        statement.executeQuery("SELECT * FROM t WHERE a = " + Integer.parseInt(request.getParameter("a")));
    }

    public void fromCaller(String name, int age) throws Exception {
        String sql = "SELECT * FROM " + TABLE + " WHERE name = '" + name.trim() + "'";
        statement.execute(sql); // finding: sql-injection
        entities.createQuery("SELECT p FROM Person p WHERE p.name = '" + name + "'"); // finding: sql-injection
        jdbc.update(String.format("DELETE FROM t WHERE name = '%s'", name)); // finding: sql-injection
        jdbc.update("DELETE FROM " + TABLE + " WHERE name = ?", name + "%");
        statement.executeQuery("SELECT * FROM " + TABLE + " WHERE age = " + age);
        statement.executeQuery("SELECT * FROM t ORDER BY " + COLUMNS.getOrDefault(name, "id"));
    }

    public void built(String name) throws Exception {
        StringBuilder sql = new StringBuilder("SELECT * FROM t");
        sql.append(" WHERE name = '").append(name).append("'");
        statement.executeQuery(sql.toString()); // finding: sql-injection
    }

    public void helper(String sql) throws Exception {
        statement.executeQuery(sql);
    }

    public void commands(String host) throws Exception {
        Runtime.getRuntime().exec("ping " + host); // finding: command-injection
        Runtime.getRuntime().exec(new String[] {"sh", "-c", "ping " + host}); // finding: command-injection
        new ProcessBuilder("/bin/bash", "-c", "ping " + host + " -q"); // finding: command-injection
        String[] command = {"cmd", "/c", "ping " + host}; // finding: command-injection
        new ProcessBuilder("sh", "-c", "ls " + TABLE + " -l");
        new ProcessBuilder("ping", "-c", "1" + host);
        Runtime.getRuntime().exec(new String[] {"ping", "--host=" + host});
    }

    byte[] download(@RequestParam("name") String name) throws Exception {
        return Files.readAllBytes(uploads.resolve(name)); // finding: path-traversal
    }

    Reader twoLayers(@RequestParam String name) throws Exception {
        File file = new File("/srv", name); // finding: path-traversal
        return new FileReader(file);
    }

    Path checked(HttpServletRequest request) {
        Path file = uploads.resolve(request.getParameter("name")).normalize();
        if (!file.startsWith(uploads)) {
            throw new IllegalArgumentException();
        }
        return file;
    }

    Path lastNameOnly(HttpServletRequest request) {
        return uploads.resolve(Paths.get(request.getParameter("name")).getFileName());
    }

    File unpack(ZipEntry entry, File folder) {
        return new File(folder, entry.getName()); // finding: zip-slip
    }

    Object received(HttpServletRequest request) throws Exception {
        return new ObjectInputStream(request.getInputStream()).readObject(); // finding: unsafe-deserialization
    }

    Object filtered(HttpServletRequest request, ObjectInputFilter filter) throws Exception {
        ObjectInputStream in = new ObjectInputStream(request.getInputStream());
        in.setObjectInputFilter(filter);
        return in.readObject();
    }

    Object copied(byte[] own) throws Exception {
        return new ObjectInputStream(new ByteArrayInputStream(own)).readObject();
    }
}
