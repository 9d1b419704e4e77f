package burnish.test;

import static burnish.shared.Reflect.call;

import burnish.shared.Reflect;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;

/** Runs JUnit 5 and 6 through their engines, since most projects have no launcher. */
final class Platform {
  private final Class<?> type;
  private final Selection selection;
  private final Results results;

  private Platform(Class<?> type, Selection selection, Results results) {
    this.type = type;
    this.selection = selection;
    this.results = results;
  }

  /** False if no engine finds a test in the class. */
  static boolean run(Class<?> type, Selection selection, Results results) throws Exception {
    Class<?> engines = Reflect.find(type.getClassLoader(), PlatformRequests.API + "TestEngine");
    return engines != null && new Platform(type, selection, results).runOn(engines);
  }

  private boolean runOn(Class<?> engines) throws Exception {
    PlatformRequests requests = new PlatformRequests(type);
    boolean found = false;
    for (Object engine : ServiceLoader.load(engines, type.getClassLoader())) {
      if (selection.isScripted() && call(engine, "getId").equals("junit-vintage")) {
        // Only JUnit 4 itself can put its tests in another order.
        continue;
      }
      Object id = call(requests.api("UniqueId"), "forEngine", call(engine, "getId"));
      Object root = call(engine, "discover", requests.discovery(), id);
      found |= !children(root).isEmpty();
      select(root);
      prune(root);
      if (selection.isScripted()) {
        arrange(root);
      }
      if (!children(root).isEmpty()) {
        Reflect.Answer listener = (method, arguments) -> hear(method.getName(), arguments);
        requests.execute(engine, root, Reflect.implement(listener, requests.api("EngineExecutionListener")));
      }
    }
    return found;
  }

  private Object hear(String event, Object[] arguments) throws Exception {
    if (event.equals("executionStarted")) {
      if (results.shouldStop()) {
        // Before JUnit 6 there is no other way to stop. The class's own clean-up still runs.
        throw new CancellationException("an earlier test failed");
      }
      results.started(name(arguments[0]));
    } else if (event.equals("executionFinished")) {
      String status = call(arguments[1], "getStatus").toString();
      if (status.equals("FAILED")) {
        results.failed(name(arguments[0]), (Throwable) optional(arguments[1], "getThrowable"));
      } else if (status.equals("SUCCESSFUL") && (Boolean) call(arguments[0], "isTest")) {
        results.passed();
      }
    }
    return null;
  }

  private void select(Object parent) throws Exception {
    for (Object child : children(parent)) {
      if (!children(child).isEmpty()) {
        select(child);
        continue;
      }
      List<String> tags = new ArrayList<>();
      for (Object tag : (Collection<?>) call(child, "getTags")) {
        tags.add((String) call(tag, "getName"));
      }
      String[] method = method(child);
      if (!selection.allowsTags(tags) || method != null && !selection.allowsTest(method[0], method[1])) {
        call(child, "removeFromHierarchy");
      }
    }
  }

  /** Puts the children in the script's order, and gives the earliest turn among them. */
  private int arrange(Object parent) throws Exception {
    Map<Integer, List<Object>> byTurn = new TreeMap<>();
    for (Object child : children(parent)) {
      byTurn.computeIfAbsent(arrange(child), turn -> new ArrayList<>()).add(child);
      call(parent, "removeChild", child);
    }
    for (List<Object> children : byTurn.values()) {
      for (Object child : children) {
        call(parent, "addChild", child);
      }
    }
    String[] method = method(parent);
    return method != null ? selection.turnOf(method[1]) : byTurn.keySet().stream().findFirst().orElse(-1);
  }

  private static void prune(Object descriptor) throws Exception {
    call(descriptor, "prune");
    for (Object child : children(descriptor)) {
      prune(child);
    }
  }

  private String name(Object descriptor) throws Exception {
    String[] method = method(descriptor);
    return method == null ? type.getName() : method[0] + "." + method[1];
  }

  /** The class and method that a test comes from, or null. */
  private static String[] method(Object descriptor) throws Exception {
    for (Object at = descriptor; at != null; at = optional(at, "getParent")) {
      Object source = optional(at, "getSource");
      if (source != null && source.getClass().getSimpleName().equals("MethodSource")) {
        return new String[] {(String) call(source, "getClassName"), (String) call(source, "getMethodName")};
      }
    }
    return null;
  }

  private static Object optional(Object target, String getter) throws Exception {
    return ((Optional<?>) call(target, getter)).orElse(null);
  }

  private static List<Object> children(Object descriptor) throws Exception {
    return new ArrayList<>((Collection<?>) call(descriptor, "getChildren"));
  }
}
