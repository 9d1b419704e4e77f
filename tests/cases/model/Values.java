import library.Base;

class Values {
    static final int ONE = 1, BIG = Integer.MAX_VALUE + ONE, LATE;
    static final long WIDE = ONE;
    static final char LETTER = 97;
    static final byte SMALL = 'a';
    static final Object BOXED = "a";
    final String own = "a" + ONE + LETTER + SMALL + true + WIDE;

    static { LATE = 1; }

    static void take(Object... values) {}

    void constants(Values other) {
        take(0x7fff_ffff, 0xffffffff, 017, 0b11, -2147483648, -9223372036854775808L, 0xFl, 1e3f, .5, 1d, 0x1p3, 0x1.8p-1f, 09.5, 0_7);
        take('\0', '\377', '\u0041', '\s', "\1234\t\"", "\ud83d\ude00é😀", "\\u0041", """
            a \
              b\s
            \"""
          """);
        take(1 / 0, 1 % -1, 1.0 / 0, 0f / 0, -0.0, 5.5f % 2, 1 << 33, 1L << 33, 1 << 33L, -1 >>> 1, -1L >>> 1, ~LETTER, +SMALL);
        take((int) 1e20, (char) -1, (byte) 200, (short) 1e10, (long) Float.NaN, (char) 65.9, (float) 0.1, 16777217 + 0f, 0.1f + 0.2);
        take(0.0 == -0.0, Double.NaN != Double.NaN, 16777217 == 16777216f, "a" == "a", "a" + 1.5, 'a' + 'b', "" + 'a' + (char) 98, (String) "a");
        take((Object) "a", (Integer) 1, BOXED, LATE, BIG, own, this.own, other.own, other.ONE, Values.ONE, Base.LIMIT * 2, "a" + null);
        take(true ? 1 : 'a', false ? 1 : 2.0, true ? ONE : LATE, false && LATE > 0, "" + (true ? 'a' : 0), "" + (true ? 97 : LETTER), Long.MIN_VALUE / -1);
        final int local = 2, blank; final var inferred = 'a'; int plain = 3; blank = 1; final Integer boxed = 1;
        take(local * inferred, plain, blank, boxed, java.lang.Math.PI, Character.MAX_VALUE, Byte.MIN_VALUE, java.io.File.separator);
    }

    <T extends Integer> void promotions(byte b, short s, char c, int i, Long l, Byte boxed, Character letter, boolean p, Boolean q, T t) {
        take(b + b, -c, b << l, l >> b, c * 1f, p & q, q ^ q, b += 1, boxed++, i + "", null + "", t + t, -t);
        take(p ? b : s, p ? b : c, p ? b : 1, p ? b : 200, p ? c : i, p ? c : -1, p ? boxed : 1, p ? letter : 0, p ? boxed : s, p ? l : i);
        var nullable = p ? 1 : null; var both = p ? q : p; var boxes = p ? boxed : letter; var variable = p ? t : t; var narrow = p ? 1 : boxed;
        var chosen = switch (i) { case 0 -> b; default -> s; }; var same = switch (i) { case 0 -> boxed; default -> boxed; };
        take(int.class, void.class, int[].class, String[][].class, new int[1][], new String[] {""}[0], (Runnable & Cloneable) null);
    }

    sealed interface Shape {}
    enum Round implements Shape { DISC, RING }

    int completion(int i, Shape shape, Round round, boolean p) {
        while (Base.ALWAYS) { if (p) break; }
        outer: for (;;) { for (;;) { try { break outer; } finally { i++; } } }
        do { if (p) continue; return 0; } while (p);
        block: { if (p) break block; return 1; }
        switch (round) { case DISC -> { return 1; } case RING -> throw new Error(); }
        if (p) switch (shape) { case Round.DISC -> { return 1; } case Round.RING -> throw new Error(); }
        if (p) switch (round) { case null: case DISC: case RING: return 1; }
        if (p) switch (i) { case 1: return 1; default: }
        if (p) while (true) { try { break; } finally { return 1; } }
        if (p) while (ONE > 0) { switch (i) { default: break; } }
        if (p) synchronized (this) { try { return 1; } catch (Error e) { throw e; } }
        if (false) { return 1; }
        do { return 1; } while (p);
    }

    void finality(int read, int written, boolean p, int[] all) {
        (written)++;
        int branches; if (p) branches = 1; else branches = 2;
        int twice; if (p) twice = 1; twice = 2;
        int once; while (true) { once = 1; break; }
        int repeated; while (p) { repeated = 1; }
        int continued; for (;;) { continued = 1; if (p) continue; break; }
        int caught; try { caught = 1; } catch (Error e) { caught = 2; }
        int tried; try { tried = 1; } catch (Error e) { return; }
        int fallen; switch (read) { case 0: fallen = 1; default: fallen = 2; }
        int ruled; switch (read) { case 0 -> ruled = 1; default -> ruled = 2; }
        int tested; if (p && (tested = 1) > 0) return;
        switch (read) { case 0: int shared; shared = 1; break; default: shared = 2; }
        for (int each : all) { int inner; inner = each; }
        for (int first; p; ) { first = 1; }
        for (int last; ; ) { last = 1; break; }
    }
}
