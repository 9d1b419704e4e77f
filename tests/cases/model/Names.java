import java.util.*;
import library.Base;

class Names {
    String x, hidden, shared;
    static Names Names, java;

    record Box(Object x) {
        Box { x.hashCode(); }
        Object get() { return x; }
    }

    void patterns(Object o, boolean p) {
        if (o instanceof Integer x && x > 0) x.intValue(); else x.length();
        if (!(o instanceof Integer x) || x > 0) x.length();
        Object chosen = !(o instanceof Long x) ? x.length() : x.longValue();
        { if (!(o instanceof Integer x)) return; x.intValue(); }
        { if (o instanceof Integer x) { } else throw new Error(x); x.intValue(); }
        { if (!(o instanceof Integer x)) { } x.length(); }
        { while (!(o instanceof Integer x)) { x.length(); } x.intValue(); }
        { while (!(o instanceof Integer x)) { break; } x.length(); }
        { do { x.length(); } while (!(o instanceof Integer x)); x.intValue(); }
        { for (; o instanceof Integer x; x.intValue()) x.intValue(); x.length(); }
        { label: if (!(o instanceof Integer x)) return; x.intValue(); }
        { if (p) if (!(o instanceof Integer x)) return; x.length(); }
        { boolean both = o instanceof Box(Integer x) && x > 0 || x.isEmpty(); }
        switch (o) { case Box(Box(var x)) when x != null -> x.hashCode(); case Integer x -> x.intValue(); default -> x.length(); }
        switch (o) { case Integer i when o instanceof Long x: x.longValue(); break; default: x.length(); }
        switch (x.length()) { case 0: if (!(o instanceof Long x)) break; x.longValue(); case 1: x.length(); }
    }

    void locals(int[] all) throws Exception {
        for (int x : new int[] {this.x.length()}) all[x]++;
        for (char x : x.toCharArray()) all[x]++;
        { int y = x.length(), x = (x = 1) + y; }
        try (Scanner x = new Scanner(""); Scanner y = x) { x.next(); } catch (IllegalStateException | IllegalArgumentException e) { x.length(); e.getMessage(); } finally { x.length(); }
        switch (all[0]) { case 0: x.length(); int x; case 1: x = 1; }
        int hidden = 0, shared = 1, grid[][] = {{hidden}};
        new Base() { int sum = hidden + shared.length() + grid[0].length; };
        class Local { int x = hidden; Local next; int get() { return next.x + x; } }
        Names.Names.x.length(); java.x.length();
    }

    static class Parent { private int x; static class List { int size; } interface Entry { } }

    class Child extends Parent {
        List list;
        int get() { return x.length() + list.size + super.x + Names.this.x.length(); }
        <List extends CharSequence> int length(List list) { return list.length(); }
    }

    static class Adopted extends Child { Adopted(Names outer) { outer.super(); } }

    enum Level {
        LOW(1) { @Override int rank() { return weight + HIGH.weight; } }, HIGH;
        final int weight;
        Level(int... weights) { weight = weights.length; }
        int rank() { Level LOW = valueOf(""); return switch (LOW) { case LOW -> values().length; case HIGH -> compareTo(LOW); }; }
    }

    interface Chain<A extends B, B extends Comparable<A>> { default int of(A a, B b) { return a.compareTo(a) + b.compareTo(a); } }

    class Tree<T extends Tree<T>.Leaf> { class Leaf { T parent; } }
    class Entries extends HashMap<String, Long> { long of(Entry<String, Long> entry) { return entry.getValue(); } }
}
