package burnish.test;

import static burnish.shared.Reflect.call;

import burnish.shared.Reflect;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Runs JUnit 4, and JUnit 3 with or without it. */
final class JUnit4 {
  private static final String SORTABLE = "org.junit.runner.manipulation.Sortable";

  private final ClassLoader loader;
  private final Selection selection;
  private final Results results;
  /** The running tests that have failed or given up. */
  private final Set<Object> unpassed = ConcurrentHashMap.newKeySet();

  private JUnit4(ClassLoader loader, Selection selection, Results results) {
    this.loader = loader;
    this.selection = selection;
    this.results = results;
  }

  static void run(Class<?> type, Selection selection, Results results) throws Exception {
    JUnit4 junit = new JUnit4(type.getClassLoader(), selection, results);
    if (junit.find("org.junit.runner.Request") != null) {
      junit.runVersion4(type);
    } else if (junit.find("junit.framework.TestSuite") != null) {
      junit.runVersion3(type);
    } else {
      throw new IllegalStateException("no test framework on the class path finds a test in it");
    }
  }

  private Class<?> find(String name) {
    return Reflect.find(loader, name);
  }

  private void runVersion4(Class<?> type) throws Exception {
    Object request = call(find("org.junit.runner.Request"), "aClass", type);
    Object runner = call(request, "getRunner");
    if (!selects(call(runner, "getDescription"))) {
      return;
    }
    Object inner = selection.isScripted() ? sortable(runner) : runner;
    if (find("org.junit.runner.manipulation.Filterable").isInstance(inner)) {
      Reflect.Answer filter = (method, arguments) -> arguments == null ? "the build's" : (Object) selects(arguments[0]);
      call(inner, "filter", Subclass.of(find("org.junit.runner.manipulation.Filter"), filter, "shouldRun", "describe"));
    }
    if (selection.isScripted() && find(SORTABLE).isInstance(inner)) {
      Comparator<Object> byTurn = Comparator.comparing(test -> selection.turnOf(parts(test)[parts(test).length - 1]));
      call(inner, "sort", find("org.junit.runner.manipulation.Sorter").getConstructor(Comparator.class).newInstance(byTurn));
    }
    Object notifier = find("org.junit.runner.notification.RunNotifier").getConstructor().newInstance();
    Object listener =
        Subclass.of(
            find("org.junit.runner.notification.RunListener"),
            (method, arguments) -> hear(method.getName(), arguments[0], notifier),
            "testStarted",
            "testFailure",
            "testAssumptionFailure",
            "testFinished");
    call(notifier, "addListener", listener);
    call(runner, "run", notifier);
  }

  /** Mockito's runner can't sort, and stops looking for unused stubs once it is given a filter. */
  private Object sortable(Object runner) {
    Object inner = runner;
    try {
      while (!find(SORTABLE).isInstance(inner)) {
        Class<?> type = inner.getClass();
        while (type != Object.class && Arrays.stream(type.getDeclaredFields()).noneMatch(it -> it.getName().equals("runner"))) {
          type = type.getSuperclass();
        }
        inner = Reflect.field(type, inner, "runner");
      }
      return inner;
    } catch (ReflectiveOperationException | RuntimeException wrapsNone) {
      return runner;
    }
  }

  private Object hear(String event, Object subject, Object notifier) throws Exception {
    if (event.equals("testStarted")) {
      results.started(name(subject));
    } else if (event.equals("testFinished")) {
      if (!unpassed.remove(subject)) {
        results.passed();
      }
    } else {
      Object test = call(subject, "getDescription");
      unpassed.add(test);
      if (event.equals("testFailure")) {
        results.failed(name(test), (Throwable) call(subject, "getException"));
      }
      if (results.shouldStop()) {
        call(notifier, "pleaseStop");
      }
    }
    return null;
  }

  /** The class, and the method if there is one, from JUnit's {@code method[case](Class)}. */
  private static String[] parts(Object description) {
    String text = description.toString();
    int open = text.lastIndexOf('(');
    if (open < 0 || !text.endsWith(")")) {
      return new String[] {text};
    }
    String method = text.substring(0, open).replaceFirst("(?s)\\[.*", "");
    return new String[] {text.substring(open + 1, text.length() - 1), method};
  }

  private static String name(Object description) {
    return String.join(".", parts(description));
  }

  private boolean selects(Object description) throws Exception {
    Collection<?> children = (Collection<?>) call(description, "getChildren");
    for (Object child : children) {
      if (selects(child)) {
        return true;
      }
    }
    String[] parts = parts(description);
    if (!children.isEmpty() || parts.length < 2) {
      return children.isEmpty();
    }
    List<Object> annotations = new ArrayList<>((Collection<?>) call(description, "getAnnotations"));
    Class<?> type = find(parts[0]);
    if (type != null) {
      annotations.addAll(Arrays.asList(type.getAnnotations()));
    }
    List<String> categories = new ArrayList<>();
    for (Object annotation : annotations) {
      Class<?> kind = ((Annotation) annotation).annotationType();
      if (kind.getName().equals("org.junit.experimental.categories.Category")) {
        for (Class<?> category : (Class<?>[]) kind.getMethod("value").invoke(annotation)) {
          addWithAncestors(category, categories);
        }
      }
    }
    return selection.allowsTags(categories) && selection.allowsTest(parts[0], parts[1]);
  }

  private static void addWithAncestors(Class<?> category, List<String> names) {
    if (category != null) {
      names.add(category.getName());
      addWithAncestors(category.getSuperclass(), names);
      Arrays.stream(category.getInterfaces()).forEach(it -> addWithAncestors(it, names));
    }
  }

  private void runVersion3(Class<?> type) throws Exception {
    Object suite;
    try {
      suite = call(type, "suite");
    } catch (NoSuchMethodException plain) {
      suite = find("junit.framework.TestSuite").getConstructor(Class.class).newInstance(type);
    }
    Object result = find("junit.framework.TestResult").getConstructor().newInstance();
    Reflect.Answer listener =
        (method, arguments) -> {
          Object test = arguments[0];
          if (method.getName().equals("startTest")) {
            results.started(name(test));
          } else if (!method.getName().equals("endTest")) {
            unpassed.add(test);
            results.failed(name(test), (Throwable) arguments[1]);
          } else if (!unpassed.remove(test)) {
            results.passed();
          }
          return results.shouldStop() ? call(result, "stop") : null;
        };
    call(result, "addListener", Reflect.implement(listener, find("junit.framework.TestListener")));
    runSelected(suite, result);
  }

  private void runSelected(Object test, Object result) throws Exception {
    String[] parts = parts(test);
    if (test.getClass() == find("junit.framework.TestSuite")) {
      for (int i = 0; i < (Integer) call(test, "testCount") && !results.shouldStop(); i++) {
        runSelected(call(test, "testAt", i), result);
      }
    } else if (parts.length < 2 || selection.allowsTest(parts[0], parts[1])) {
      call(test, "run", result);
    }
  }
}
