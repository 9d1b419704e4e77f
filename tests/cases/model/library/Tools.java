package library;

public interface Tools {
    static int pick(String value) { return 0; }
    static int only(Base value) { return 0; }
    static char only(Tools value) { return 0; }
    String name();
}
