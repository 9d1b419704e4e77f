package burnish;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The plan that Burnish gives the build, and the record that it gets back. */
final class Channel {
    static final String PROPERTY = "burnish.exchange";

    private Channel() {}

    static List<String> planned(String key) throws IOException {
        List<String> values = new ArrayList<>();
        for (String line : Files.readAllLines(file("plan"), StandardCharsets.UTF_8)) {
            if (line.startsWith(key + "=")) {
                values.add(line.substring(key.length() + 1));
            }
        }
        return values;
    }

    /** Appends one line of JSON. Names and values take turns in {@code fields}. */
    static synchronized void record(String kind, Object... fields) {
        Map<Object, Object> entry = new LinkedHashMap<>();
        entry.put("kind", kind);
        for (int i = 0; i < fields.length; i += 2) {
            entry.put(fields[i], fields[i + 1]);
        }
        byte[] line = (json(entry) + "\n").getBytes(StandardCharsets.UTF_8);
        try {
            Files.write(file("record"), line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    /** The build goes on, but what is recorded of it is no longer whole. */
    static void problem(String text) {
        record("problem", "text", text);
    }

    private static Path file(String name) {
        return Paths.get(System.getProperty(PROPERTY), name);
    }

    private static String json(Object value) {
        if (value instanceof Boolean) {
            return value.toString();
        }
        if (value instanceof Map) {
            StringJoiner object = new StringJoiner(",", "{", "}");
            ((Map<?, ?>) value).forEach((name, it) -> object.add(quote(name) + ":" + json(it)));
            return object.toString();
        }
        if (value instanceof Collection) {
            StringJoiner array = new StringJoiner(",", "[", "]");
            ((Collection<?>) value).forEach(it -> array.add(json(it)));
            return array.toString();
        }
        return quote(value);
    }

    private static String quote(Object value) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : (value == null ? "" : value.toString()).toCharArray()) {
            boolean special = c < ' ' || c == '"' || c == '\\';
            quoted.append(special ? String.format("\\u%04x", (int) c) : String.valueOf(c));
        }
        return quoted.append('"').toString();
    }
}
