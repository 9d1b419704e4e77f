package burnish.test;

import burnish.shared.Channel;
import burnish.shared.Json;
import burnish.shared.Request;
import java.io.File;
import java.io.IOException;
import java.util.Collections;

/** The JVM that runs the tests of one module. Its class path holds the module's libraries. */
public final class TestServer {
  private TestServer() {}

  public static void serve() throws IOException {
    Channel channel = new Channel();
    Coverage coverage = new Coverage(false);
    while (true) {
      channel.send(Json.object("finished", run(channel.next(), channel, coverage)));
    }
  }

  private static Object run(Request request, Channel channel, Coverage coverage) throws IOException {
    Results results = new Results(channel, request.flag("stop_at_first_failure"));
    Surroundings surroundings = new Surroundings(results::flooded);
    System.setProperty("java.class.path", String.join(File.pathSeparator, request.texts("class_path")));
    coverage.begin();
    try (UnitLoader loader = new UnitLoader(request, coverage)) {
      Thread.currentThread().setContextClassLoader(loader);
      Selection selection = new Selection(request, Collections.emptyList());
      for (String name : request.texts("classes")) {
        if (results.shouldStop()) {
          break;
        }
        runClass(name, loader, selection, results);
      }
      Object reach = coverage.reach(loader);
      String stale = coverage.staleClass();
      String left = SpringContexts.close(loader) ? surroundings.restore(loader) : "a Spring context";
      return Json.object(
          "passed", results.passed,
          "failures", results.failures,
          "reach", reach,
          "stale", stale,
          "left", results.outOfMemory ? "a full heap" : left);
    }
  }

  static void runClass(String name, ClassLoader loader, Selection selection, Results results) {
    results.beginClass(name);
    try {
      Class<?> type = Class.forName(name, false, loader);
      if (!Platform.run(type, selection, results) && !TestNg.run(type, selection, results)) {
        JUnit4.run(type, selection, results);
      }
    } catch (Exception | Error thrown) {
      results.failed(name, thrown);
    }
  }
}
