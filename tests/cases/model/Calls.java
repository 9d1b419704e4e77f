import static library.Base.pick;
import static library.Tools.*;

import java.io.IOException;
import java.io.Serializable;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.*;
import library.*;

class Calls {
    static byte m(long x) { return 0; }
    static char m(Integer x) { return 0; }
    static int m(Object x) { return 0; }
    static long m(int... x) { return 0; }
    static float m(String x, Object... rest) { return 0; }
    static <T extends Comparable<T>> T best(T a, T b) { return a; }
    static <T> T same(T a) { return a; }
    static <T> T first(List<? extends T> all) { return null; }
    static <X extends Throwable> void raise(X x) throws X {}
    static <X extends Exception> List<String> checked(List<String> all, Class<X> x) throws X { return all; }
    static int generic(String s) { return 0; }
    static <T> long generic(T t) { return 0; }
    static <T extends Number & Runnable> int narrow(T t) { return 0; }
    static long narrow(Object t) { return 0; }
    static int chained(Object a, Object b) { return 0; }
    static <T extends Number, U extends T> long chained(T a, U b) { return 0; }

    void overloads(short s, Integer boxed, Character letter, boolean p, List<Integer> list, char[] chars) {
        m(s); m(boxed); m(letter); m(1.0); m(); m(1, 2); m("", 1); m(""); m(new int[0]); m("", new Object[0]);
        m(p ? 1 : 2); m(p ? 1 : null); m(p ? boxed : boxed); m(p ? "" : 1); m(same(1)); m(p ? same(1) : same(2));
        m(switch (s) { default -> 1; }); m(switch (s) { case 1 -> boxed; default -> null; });
        list.remove(s); list.remove(boxed); list.remove('a'); String.valueOf(chars); String.valueOf((Object) null);
        new StringBuilder('a').append(s).append(boxed).append(chars).append(letter).length();
        generic(""); generic(1); Calls.<Object>generic(""); narrow(1); chained("", ""); chained(1, 1);
        Arrays.asList(new int[0]).get(0).clone(); Arrays.asList(new String[0]).get(0).length(); Arrays.asList().size();
        List.of(new String[0]).get(0).length(); List.of(1, 2).get(0).intValue(); List.of(1, 2.0).get(0).intValue();
        pick(""); only(new Base()); only((Tools) null); new Base().guarded("");
    }

    <T extends Number & Comparable<T>, L extends List<T>> void generics(
            T t, L l, List raw, List<? extends Number> some, List<? super Integer> sink, Map<String, ? extends List<?>> map,
            Class<?> type, Enum<?> constant, List<List<String>>[] nested) throws IOException {
        t.compareTo(t); l.get(0).intValue(); raw.get(0); raw.iterator().next(); raw.toArray(new String[0]);
        some.get(0).intValue(); sink.get(0).hashCode(); map.get("").get(0); map.entrySet().iterator().next().getValue();
        first(raw); first(some).intValue(); same(some).get(0); same(raw).size(); best(1, 2).intValue(); same(null);
        checked(raw, IOException.class); raise(new IOException()); Collections.<String>emptyList().get(0);
        Collections.unmodifiableList(raw).get(0); Collections.max(l).intValue(); Optional.of(t).get().intValue();
        type.cast(t); constant.getDeclaringClass(); t.getClass(); l.getClass(); nested.clone(); nested.getClass();
        var captured = some.get(0); var iterator = some.iterator(); var lower = sink.iterator(); var copy = new ArrayList<>(l);
        var mixed = t == null ? 1 : ""; var anonymous = new Object() { int x; int y() { return x; } }; anonymous.x = anonymous.y();
        for (var each : some) each.intValue();
        for (var each : raw) each.hashCode();
        for (var each : map.entrySet()) each.getKey().length();
        long widened = same(1); double sum = same(1) + same(2f); Object cast = (Serializable) same(""); List<Object> wide = List.of("");
        List<Number> numbers = new ArrayList<>(List.of(1)); Objects.requireNonNull(l).get(0); int hash = (int) same('a');
    }

    void functions(List<String> names, ExecutorService pool, Map<String, List<Integer>> map, Stream<? extends Number> some) {
        names.stream().map(it -> it.length()).filter(it -> it > 0).map(it -> it + "").forEach(it -> it.trim());
        names.stream().map(String::length).forEach(it -> it.intValue());
        names.stream().collect(Collectors.toMap(it -> it.trim(), it -> it.length())).get("").intValue();
        names.sort(Comparator.comparing(it -> it.length())); names.sort((x, y) -> x.compareTo(y));
        pool.submit(() -> names.size()); pool.submit(() -> { names.size(); }); pool.submit(() -> { throw new IOException(); });
        map.computeIfAbsent("", key -> new ArrayList<>(key.length())).add(1); map.forEach((key, all) -> all.get(key.length()));
        some.map(it -> it.intValue()).toList(); some.forEach(it -> it.longValue()); names.toArray(String[]::new);
        Function<? super String, ? extends Function<Integer, ?>> curried = x -> y -> x.charAt(y);
        Comparator<?> any = (x, y) -> x.hashCode(); Comparator raw = (x, y) -> y.hashCode(); Consumer<? super String> typed = (Object x) -> x.hashCode();
        Optional.of("").map(it -> (Supplier<String>) () -> it).get().get(); Optional.of(1).map(it -> it > 0 ? 1 : 2.0).get();
    }

    static <T, U extends T> T widest(T a, U b) { return a; }
    static <U extends List<T>, T> T element(U a, T b) { return b; }
    static <T extends Comparable<? super T>> int check(T t) { return 0; }
    static <T> long check(T t) { return 0; }
    static <E> byte check(List<? extends E> all) { return 0; }
    static <E> char check(Iterable<? extends E> all) { return 0; }
    static short check(String text) { return 0; }

    void inference(boolean p, List<Object> objects, Set<? extends Number> some, java.sql.Timestamp time, Stream<String> names, List raw) {
        widest("", 1).hashCode(); element(objects, "").hashCode(); best(time, time).getTime(); EnumSet.of(TimeUnit.DAYS).iterator().next();
        check(""); check(1); check(objects); check(some); check(time); check(new int[0]); check(raw); check(new Object());
        Object number = p ? same(1) : 2.0; long widened = same('a'); Number above = best(1, 2); Comparable<?> made = same(same(""));
        List<String> unchecked = same(raw); m(same(same('a'))); Object[] copy = same(new String[0]);
        names.map(String::length).findAny().get(); names.map(Object::getClass).toList(); names.map(Base::listOf).toList();
        names.map(it -> { if (p) return 1; return 2; }).toList(); names.map(it -> { if (p) return 1; return ""; }).toList();
        names.collect(Collectors.toList()).get(0); names.collect(Collectors.joining()).length(); names.map(Optional::of).toList();
        Stream.of(Map.entry(1, "")).map(Map.Entry::getKey).toList(); Stream.of(1).map(int[]::new).toList(); Stream.of(1).map(ArrayList::new).toList();
        Optional.of("").map(it -> p ? it : null).get(); Optional.of(1).map(it -> switch (it) { default -> 'a'; }).get();
    }

    static class Derived extends Base implements Supplier<Object> {
        void use(Derived other) { get(); other.get(); toString(); other.hashCode(); guarded(""); other.put(LIMIT); shared.length(); super.get(); }
        void put(Object value) { put(""); put(value); put(1); }
    }

    interface Named extends Tools, Supplier<CharSequence> { String get(); }

    abstract static class Order implements Comparator<String>, Cloneable {
        boolean test(Comparator<String> other, Named named) throws Exception { clone(); named.get(); named.name(); named.toString(); return equals(other) && other.equals(this); }
    }

    interface Wide { Object value() throws IOException, InterruptedException; default int size() { return 0; } }
    interface Narrow { String value() throws IOException; }
    interface Quiet { Object value(); }
    interface Both extends Wide, Narrow { default int size() { return Wide.super.size(); } }
    interface Silent extends Wide, Quiet {}

    void inherited(Both both, Silent silent) throws IOException { both.value().length(); silent.value(); both.size(); }

    static class Outer<T> {
        T value;
        List<String> names;
        class Inner { T get() { return value; } List<String> names() { return names; } }
        class Sub extends Outer<String> { Object peek() { value.length(); return new Inner().get(); } }
        Inner inner() { return new Inner(); }
        void use(Outer<Integer> other, Outer raw, Outer.Inner rawInner, Outer<Long>.Inner typed) {
            inner().get(); other.inner().get(); raw.inner().names(); rawInner.names(); raw.names.get(0); typed.get(); other.new Inner().get();
        }
    }

    abstract static class Ordering<T> {
        <E extends T> E least(E a) { return a; }
        <E extends T, F extends E> E either(E a, F b) { return a; }
        long least(int a) { return 0; }
    }

    static class Natural extends Ordering<Comparable<?>> {
        @Override <E extends Comparable<?>> E least(E a) { return super.least(a); }
        @Override <E extends Comparable<?>, F extends E> E either(E a, F b) { return a; }
        void use(Ordering<String> texts, Ordering<? super String> wide) { least("").length(); texts.least("").length(); wide.least(""); texts.least((Integer) 1); }
    }

    interface Task<E extends Exception> { void run(List<String> all) throws E; }

    <E extends Exception> void erased(Task<E> task, List raw) throws Exception { task.run(raw); task.run(List.of()); }

    static class Plain { List<String> names() { return null; } }
    static class Generic<T> extends Plain {}
    static class FromRaw extends Outer { Object first() { return names.get(0); } }

    void raw(Generic raw, FromRaw derived) { raw.names(); derived.inner(); }

    record Pair(Base left, int... rest) {
        Pair(Tools left, int... rest) { this(new Base(), rest); }
        Pair { rest = rest.clone(); }
        static Pair of() { return new Pair(new Base(), 1, 2).equals(null) ? null : new Pair((Tools) null); }
    }
}
