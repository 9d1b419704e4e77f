import java.util.List;
import java.util.function.*;

/** What reads in two ways until one knows Java's rules for telling them apart. */
class Grammar {
    int a, b, c, d;
    int[] all;
    Grammar next;
    Object o;
    boolean p, q;

    enum Color { RED, when, record }

    static void take(Object... values) {}

    void parentheses(String s, long n) {
        take((a) - b, (a) + b, (next.a) - 1, (next.next.a) + 1, (all[0]) - 1, (s) + s, (s) + -a);
        take(c * (a) - b, (a) - b * c, (a) - (b) - c, -(a) - b, (int) (a) - b, c - (a) + b << 2);
        take((int) -a, (long) +a - b, (double) -a * b, (Integer) a - b, (Object) !p, (char) ~a);
        take((a)++, (a)-- - b, (a) - -b, (int) ++a, (a) & b, (a & b) - c, (a & b) + (c), (p & q) & !p);
        take((Grammar.this.a) - 1, (Integer.MAX_VALUE) - 1, (a) + (b), (a) + "", (a) * b, (a) < b);
        take((next.a) + (next.b) * (next.c) - (next.d) + (a) - 1, (next.a)++ + b, (next . /* . */ a) - 1, (next.o) instanceof String);
        int e = (a) - b;
        e = (a) + 1;
        e += (next.a) - (next.b) + (c);
        e = p ? (a) - 1 : (b) + 1;
        (a) = 1;
        (a)++;
        (next).a = (next).all[(a) - 1];
    }

    void angles() {
        take(a < b || c > (d), a < b, c > (d), a < b, c > d, a < b == c > d, a < b >> c, a < b >>> (c));
        take(a < next.b, c >> (d), a < b & c > d, a < b ? c > d : p, a < all[0], c > -d);
        take(o instanceof String && a < b, o instanceof List<?> == p, o instanceof Integer i && i < b);
        take(o instanceof String & p, o instanceof String ? a : b, p == o instanceof String, "" + o instanceof String);
        take((Object) o instanceof String, (String) o + a, (int) o < b, !(o instanceof int[]), (Object) a instanceof Integer);
        for (int i = 0; i < a; i++) take(i < a, b > i);
        if (a < b && c > (d - 1)) take(a + b < c, a < b + c, a * b < c - d, -a < b, a + next.b < c);
        take(c + a < b, c << a < b, p && a < b, p == a < b, (long) a < b, c - all.length < b);
        take(~a * b, -a++, - -a, a+++b, a - - - b, !p == q, (int) o * 2, a = b = c, p ? q ? a : b : c, p ? a : q ? b : c);
    }

    void lambdas() {
        IntUnaryOperator f = x -> x + 1, g = x -> a = x, h = (x) -> p ? x : -x, k = p ? x -> x : x -> x * 2;
        Object cast = (IntUnaryOperator) x -> x + 1, both = (Runnable & java.io.Serializable) () -> take();
        Object test = (Predicate<Object>) x -> x instanceof String, choice = (IntSupplier) () -> p ? a : b;
        IntFunction<IntUnaryOperator> curried = x -> y -> x * y + a;
        Predicate<Integer> less = x -> x < a, either = x -> x < a || x > (b);
        Object reference = (Supplier<String>) o::toString, made = (IntFunction<int[]>) int[]::new;
        Supplier<String> deep = next.next.o::toString, own = Grammar.this::toString, above = super::toString;
        Function<List<String>, Integer> size = List<String>::size, full = java.util.List::size;
        Supplier<String> element = new Object[] {o}[0]::toString;
        f = p ? f : (IntUnaryOperator) x -> x - 1;
    }

    int switches(Color color, String s, Object any) {
        final int one = 1, two = 2;
        switch (a) { case one -> a++; case two -> { } case (3) -> take(); case one + 3, two * 4 -> b = 1; default -> { } }
        switch (color) { case RED, when -> take(); case record -> take(1); }
        switch (s) { case "" -> take(); case null, default -> take(1); }
        switch (any) { case String when when when.isEmpty() -> take(); case Integer i when p -> take(i); case Long l when (p) -> { } default -> { } }
        switch (any) { case Integer i when i < a && q -> take(i); case Long l when a < b -> { } case Byte y when p == q -> take(y); default -> { } }
        switch (a) { case 1: break; };
        if (p) switch (a) { default: b++; };
        while (q) label: switch (a) { default: break label; };
        switch (a) { case 1: switch (b) { }; default: }
        switch (a) { }
        ++a;
        switch (a) { }
        (next).a = 1;
        b = switch (a) { default -> 1; } + switch (b) { default -> 2; } * 3;
        b = -switch (a) { default -> switch (b) { default -> 1; }; };
        return switch (a) {
            case 0: yield (b);
            case 1: yield (b) + 1;
            case 2: yield -b;
            case 3: yield ++b;
            case 4: yield b;
            case 5: yield (int) 1L;
            case 6: yield +1;
            case 7: yield (next).a;
            case 8: yield b = 1;
            case 9: yield (a + b) * c;
            case 10: yield (p) ? a : b;
            default: yield next.a;
        };
    }

    void words(int record, int when, int sealed, int permits, int var, int module, int to) {
        int yield = record + when;
        record = when;
        when++;
        yield = sealed - permits;
        yield++;
        var = module + to + yield;
        take(record < when, yield - 1, (yield) + 1);
        if (p) if (q) a++; else b++;
    }
}
