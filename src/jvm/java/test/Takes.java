package burnish.test;

import burnish.shared.Channel;
import burnish.shared.Json;
import burnish.shared.Reflect;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What each test of one class did in a rehearsal. A test lasts until the next one starts. */
final class Takes extends Results {
  private static final int MOST_CAUSES = 8;

  private final Map<String, Object> tests = new LinkedHashMap<>();
  private final List<Object> outside = new ArrayList<>();
  private final Rehearsal rehearsal;
  private final Channel channel;
  private final int scene;
  private final String type;
  private final Selection selection;

  /** What ran before the first test, and would before any. */
  private Tracer.Trace setUp;

  private Globals globals = new Globals();
  private String running;
  private boolean hasPassed;
  private Object failure;

  Takes(Rehearsal rehearsal, Channel channel, int scene, String type, Selection selection) {
    super(channel, false);
    this.rehearsal = rehearsal;
    this.channel = channel;
    this.scene = scene;
    this.type = type;
    this.selection = selection;
  }

  @Override
  synchronized void started(String name) {
    String test = testNamed(name);
    if (test != null && !test.equals(running)) {
      close();
      running = test;
    }
    channel.send(Json.object("started", Arrays.asList(scene, running)));
  }

  @Override
  synchronized void passed() {
    hasPassed = true;
  }

  @Override
  synchronized void failed(String name, Throwable thrown) {
    outOfMemory |= thrown instanceof OutOfMemoryError;
    if (running == null || !running.equals(testNamed(name))) {
      outside.add(describe(thrown));
    } else if (failure == null) {
      failure = describe(thrown);
    }
  }

  synchronized Object finish() {
    close();
    return Json.object("tests", tests, "outside", outside);
  }

  private String testNamed(String name) {
    String method = name.substring(name.lastIndexOf('.') + 1);
    boolean isTest = !name.equals(type) && (!selection.isScripted() || selection.turnOf(method) >= 0);
    return isTest ? method : null;
  }

  private void close() {
    Tracer.Trace trace = rehearsal.tracer.cut();
    if (running == null) {
      setUp = trace;
      return;
    }
    String left = globals.restore();
    try {
      String litter = rehearsal.sweepAfterTest();
      left = litter == null ? left : litter;
      if (rehearsal.mockito != null) {
        // An unfinished stubbing would fail the next test instead.
        Reflect.call(rehearsal.mockito, "validateMockitoUsage");
      }
    } catch (IOException unreadable) {
      left = "leaves a folder unreadable";
    } catch (Exception | AssertionError misused) {
      failure = failure == null ? describe(misused) : failure;
    }
    tests.put(
        running,
        Json.object(
            "passed", hasPassed && failure == null,
            "failure", failure,
            "probes", rehearsal.tracer.probesOf(setUp, trace),
            "changed", rehearsal.statics.changed(),
            "left", left));
    // Looking at the statics may have run some code.
    rehearsal.tracer.cut();
    globals = new Globals();
    hasPassed = false;
    failure = null;
  }

  private Object describe(Throwable thrown) {
    List<Integer> lines = new ArrayList<>();
    String message = message(thrown);
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++, cause = cause.getCause()) {
      for (StackTraceElement frame : cause.getStackTrace()) {
        if ((frame.getClassName() + "$").startsWith(type + "$") && frame.getLineNumber() > 0) {
          lines.add(frame.getLineNumber());
        }
      }
      if (cause.getCause() == null && !message.contains(message(cause))) {
        message += " (caused by " + message(cause) + ")";
      }
    }
    return Json.object("message", message, "asserted", thrown instanceof AssertionError, "lines", lines);
  }
}
