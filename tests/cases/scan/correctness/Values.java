package correctness;

import java.io.*;
import java.math.BigDecimal;
import java.util.*;
import java.util.function.Supplier;

class Values {
    enum Colour { RED, GREEN }

    private Optional<String> title = Optional.empty();

    Optional<Colour> lookUp(String name) {
        return Arrays.stream(Colour.values()).filter(it -> it.name().equals(name)).findFirst();
    }

    Colour direct(String name) {
        return lookUp(name).get(); // fixed: unchecked-optional
    }

    String testedInVain(Optional<String> nickname) {
        if (!nickname.isPresent()) {
            System.err.println("no nickname");
        }
        return nickname.get() + nickname.get(); // fixed: unchecked-optional
    }

    int largest(int[] all) {
        return Arrays.stream(all).max().getAsInt(); // fixed: unchecked-optional
    }

    String tested(Optional<String> a, Optional<String> b, Optional<String> c, Supplier<String> d) {
        if (a.isEmpty()) {
            return b.isPresent() ? b.get() : d.get();
        }
        assert c.isPresent();
        return a.get() + c.get();
    }

    int notEmpty(List<Integer> all) {
        return all.isEmpty() ? 0 : all.stream().max(Integer::compare).get();
    }

    long filtered(List<Optional<String>> all) {
        return all.stream().filter(Optional::isPresent).map(it -> it.get()).count();
    }

    boolean hasTitle() {
        return title.isPresent();
    }

    String title() {
        return title.get();
    }

    String certain() {
        Optional<String> text = Optional.of("a");
        return text.get(); // dismissed: unchecked-optional
    }

    boolean flipped(Map<String, String> settings) {
        String mode = settings.get("mode");
        return mode.equals("fast") || mode.equalsIgnoreCase("quick"); // fixed: nullable-equals
    }

    boolean red(Map<String, Colour> colours) {
        return colours.get("door").equals(Colour.RED); // fixed: nullable-equals
    }

    void turnedAway() {
        String stage = System.getenv("STAGE");
        if (!stage.equals("test")) { // fixed: nullable-equals
            throw new IllegalStateException("not a test");
        }
        System.out.println(stage.length());
    }

    boolean wouldLetNullIn(Map<String, String> user) {
        return !user.get("role").equals("guest"); // finding: nullable-equals
    }

    int wouldFailLater(BufferedReader in) throws IOException {
        String line = in.readLine();
        if (line.equals("quit")) { // finding: nullable-equals
            return 0;
        }
        return line.length();
    }

    boolean neverNull(Map<String, String> settings, BufferedReader in, String given) throws IOException {
        String line;
        while ((line = in.readLine()) != null) {
            if (line.equals("end")) break;
        }
        if (settings.containsKey("a") && settings.get("a").equals("b")) return true;
        return given.equals("a") || System.getProperty("os.name").equals("Linux");
    }

    String dropped(String name, BigDecimal total, List<BigDecimal> prices, final String fixed) {
        name.trim().toLowerCase(); // fixed: ignored-result
        for (BigDecimal price : prices) {
            total.add(price); // fixed: ignored-result
        }
        fixed.replace('a', 'b'); // finding: ignored-result
        prices.add(total);
        return name + total + fixed;
    }

    int bucket(String key, int count, int offset) {
        int first = Math.abs(key.hashCode()) % count; // fixed: absolute-of-hash
        return first + Math.abs(offset) % count;
    }

    static class Point {
        int x;

        @Override
        public boolean equals(Object other) { // finding: equals-without-hash-code
            return other instanceof Point point && point.x == x;
        }
    }

    public static class Order {
        private final String id;
        private final List<String> lines;
        private final String note;
        private final String coupon;
        private final String channel;

        /** @param coupon a code, or null */
        public Order(String id, List<String> lines, String note, String coupon, String channel) {
            this.id = Objects.requireNonNull(id, "id");
            this.lines = lines; // fixed: missing-null-check
            this.note = note;
            this.coupon = coupon;
            this.channel = channel;
        }

        int size() {
            return lines.size() + (note == null ? 0 : note.length()) + coupon.length() + channel.length();
        }

        static Order draft() {
            return new Order("draft", List.of(), "", "", null);
        }
    }

    public static class Trusting {
        private final String name;

        public Trusting(String name) {
            this.name = name;
        }

        int size() {
            return name.length();
        }
    }
}
