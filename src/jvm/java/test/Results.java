package burnish.test;

import burnish.shared.Channel;
import burnish.shared.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The verdicts of one unit. Frameworks may report from several threads. */
class Results {
  private static final int MOST_FAILURES = 100;
  private static final int LONGEST_MESSAGE = 4000;

  final Map<String, Integer> passed = new TreeMap<>();
  final List<Object> failures = new ArrayList<>();
  boolean outOfMemory;

  private final Channel channel;
  private final boolean stopAtFirstFailure;
  private String currentClass;

  Results(Channel channel, boolean stopAtFirstFailure) {
    this.channel = channel;
    this.stopAtFirstFailure = stopAtFirstFailure;
  }

  synchronized void beginClass(String name) {
    currentClass = name;
    started(name);
  }

  /** So that Burnish knows whom to blame if this JVM never speaks again. */
  void started(String test) {
    channel.send(Json.object("started", test));
  }

  void flooded() {
    channel.send("flooded");
  }

  synchronized boolean shouldStop() {
    return stopAtFirstFailure && !failures.isEmpty();
  }

  synchronized void passed() {
    if (!shouldStop()) {
      passed.merge(currentClass, 1, Integer::sum);
    }
  }

  synchronized void failed(String test, Throwable thrown) {
    outOfMemory |= thrown instanceof OutOfMemoryError;
    if (!shouldStop() && failures.size() < MOST_FAILURES) {
      failures.add(Json.object("test", test, "message", message(thrown)));
    }
  }

  static String message(Throwable thrown) {
    if (thrown == null) {
      return "failed";
    }
    String message;
    try {
      message = thrown.getMessage();
    } catch (RuntimeException broken) {
      message = null;
    }
    if (message == null || message.trim().isEmpty()) {
      return thrown.getClass().getName();
    }
    message = message.substring(0, Math.min(message.length(), LONGEST_MESSAGE));
    String kind = thrown.getClass().getSimpleName();
    boolean asserted = thrown instanceof AssertionError || kind.startsWith("Assertion");
    return asserted ? message : kind + ": " + message;
  }
}
