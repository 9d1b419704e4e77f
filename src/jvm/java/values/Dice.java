package burnish.values;

import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** The seeded source of every choice, with the literals that suit the code in hand. */
public final class Dice {
  public final Random random;

  /** Of the class under test, its callees and its tests. */
  public final Pool general = new Pool();

  /** What methods have returned, so that a decoder gets what an encoder made. */
  public final Pool returned = new Pool();

  /** Of the method under test. */
  public Pool near = new Pool();

  /** What the plan that is being varied has compared. */
  public Pool seen = new Pool();

  public Dice(long seed) {
    random = new Random(seed);
  }

  public boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  public int below(int limit) {
    return random.nextInt(limit);
  }

  /** Null if there are none. */
  public <T> T pick(List<T> choices) {
    return choices.isEmpty() ? null : choices.get(below(choices.size()));
  }

  /** Leans towards the first. */
  public <T> T pickEarly(List<T> choices) {
    return choices.isEmpty() ? null : choices.get(below(1 + below(choices.size())));
  }

  /** One of a kind from some pool, or `otherwise`. */
  <T> T pooled(Function<Pool, List<T>> kind, T otherwise) {
    for (int tries = 0; tries < 4; tries++) {
      int which = below(10);
      List<T> choices =
          kind.apply(which < 3 ? seen : which < 7 ? near : which < 9 ? general : returned);
      if (!choices.isEmpty()) {
        return chance(40) ? pickEarly(choices) : pick(choices);
      }
    }
    return otherwise;
  }
}
