package burnish.boot;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Where instrumented classes record what ran. */
public final class Probes {
  public static final int PAGE = 4096;
  /** By method number, in pages, so that growing never loses what another thread writes. */
  public static final boolean[][] ENTERED = new boolean[4096][];
  /** JaCoCo's probes of the current unit, by class id. */
  public static final Map<Long, boolean[]> LINES = new ConcurrentHashMap<>();

  /** Hears of static initialisers and static fields, where classes were made to tell. */
  public static volatile Consumer<String> listener = event -> {};

  private Probes() {}

  public static void tell(String event) {
    listener.accept(event);
  }

  public static void enter(int method) {
    ENTERED[method / PAGE][method % PAGE] = true;
  }

  public static boolean[] lines(long id, int count) {
    boolean[] fresh = new boolean[count];
    boolean[] known = LINES.putIfAbsent(id, fresh);
    return known == null ? fresh : known;
  }
}
