package library;

import java.util.List;

public class Base {
    public static final int LIMIT = 3;
    public static final boolean ALWAYS = true;
    protected String shared = "";
    int hidden;

    public String get() { return ""; }
    public void put(String value) {}
    public void put(int value) {}
    protected void guarded(String value) {}
    public void guarded(Object value) {}
    void local(String value) {}
    public static long pick(Object value) { return 0; }
    public static <T> List<T> listOf(T value) { return List.of(value); }
    @Override public String toString() { return ""; }
}
