package burnish.explore;

import burnish.probe.ClassFacts;
import burnish.values.Scope;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Tells the exceptions that code throws on purpose from those that just happen to it. */
final class Throws {
  private static final List<Class<?>> SLIPS =
      Arrays.asList(
          NullPointerException.class,
          IndexOutOfBoundsException.class,
          ClassCastException.class,
          NegativeArraySizeException.class,
          ArrayStoreException.class,
          java.util.ConcurrentModificationException.class);

  private Throws() {}

  /** Also one that the code has caught and wrapped. */
  static boolean isAccident(Setting setting, Throwable thrown) {
    return Stream.iterate(thrown, it -> it == null ? null : it.getCause())
        .limit(4)
        .anyMatch(it -> isSlip(setting, it));
  }

  private static boolean isSlip(Setting setting, Throwable thrown) {
    return thrown != null
        && SLIPS.stream().anyMatch(it -> it.isInstance(thrown))
        && !isDeliberate(setting, thrown);
  }

  /**
   * Whether the project made it, or asked a library's check to. Its message is then the project's.
   */
  static boolean isDeliberate(Setting setting, Throwable thrown) {
    StackTraceElement[] frames = thrown.getStackTrace();
    int at = 0;
    while (at < frames.length
        && frames[at]
            .getMethodName()
            .matches("requireNonNull|check[A-Z]\\w*|not[A-Z]\\w*|isTrue|hasText|state")
        && setting.program.facts(frames[at].getClassName()) == null) {
      at++;
    }
    ClassFacts owner = at < frames.length ? setting.program.facts(frames[at].getClassName()) : null;
    if (owner == null) {
      return setting.scope.isProject(thrown.getClass());
    }
    String method = frames[at].getMethodName();
    String made = thrown.getClass().getName() + ".<init>";
    boolean isMadeThere =
        owner.methods.stream()
            .filter(it -> it.name.equals(method))
            .anyMatch(it -> it.calls.stream().anyMatch(call -> call.startsWith(made)));
    return at > 0 || !Scope.isJdk(thrown.getClass()) || isMadeThere && !isOfJvm(thrown);
  }

  private static boolean isOfJvm(Throwable thrown) {
    String message = thrown.getMessage();
    return message != null
        && message.matches("Cannot .* because .*|Index -?\\d+ out of bounds for length \\d+");
  }
}
