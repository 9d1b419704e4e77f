package burnish.test;

import static burnish.shared.Reflect.call;

import burnish.shared.Reflect;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs TestNG. A class always runs to its end. */
final class TestNg {
  private TestNg() {}

  /** False if the class isn't TestNG's. */
  static boolean run(Class<?> type, Selection selection, Results results) throws Exception {
    ClassLoader loader = type.getClassLoader();
    Class<?> main = Reflect.find(loader, "org.testng.TestNG");
    if (main == null || !isMarked(type) && Arrays.stream(type.getMethods()).noneMatch(TestNg::isMarked)) {
      return false;
    }
    Object testng = main.getConstructor(boolean.class).newInstance(false);
    call(testng, "setVerbose", 0);
    call(testng, "setOutputDirectory", System.getProperty("burnish.scratch"));
    call(testng, "setTestClasses", (Object) new Class<?>[] {type});
    if (!selection.includedTags.isEmpty()) {
      call(testng, "setGroups", String.join(",", selection.includedTags));
    }
    if (!selection.excludedTags.isEmpty()) {
      call(testng, "setExcludedGroups", String.join(",", selection.excludedTags));
    }
    Object listener =
        Reflect.implement(
            (method, arguments) -> hear(method, arguments, selection, results),
            loader.loadClass("org.testng.ITestListener"),
            loader.loadClass("org.testng.IConfigurationListener"),
            loader.loadClass("org.testng.IMethodInterceptor"));
    Method add;
    try {
      add = main.getMethod("addListener", loader.loadClass("org.testng.ITestNGListener"));
    } catch (NoSuchMethodException old) {
      add = main.getMethod("addListener", Object.class);
    }
    Reflect.invoke(add, testng, listener);
    call(testng, "run");
    return true;
  }

  private static boolean isMarked(AnnotatedElement element) {
    for (Annotation annotation : element.getAnnotations()) {
      if (annotation.annotationType().getName().startsWith("org.testng.annotations.")) {
        return true;
      }
    }
    return false;
  }

  private static Object hear(Method event, Object[] arguments, Selection selection, Results results)
      throws Exception {
    switch (event.getName()) {
      case "intercept":
        Map<Integer, List<Object>> byTurn = new TreeMap<>();
        for (Object test : (List<?>) arguments[0]) {
          String[] name = name(test);
          if (selection.allowsTest(name[0], name[1])) {
            byTurn.computeIfAbsent(selection.turnOf(name[1]), turn -> new ArrayList<>()).add(test);
          }
        }
        List<Object> selected = new ArrayList<>();
        byTurn.values().forEach(selected::addAll);
        return selected;
      case "onTestStart":
        results.started(String.join(".", name(arguments[0])));
        return null;
      case "onTestSuccess":
      case "onTestFailedButWithinSuccessPercentage":
        results.passed();
        return null;
      case "onTestFailure":
      case "onTestFailedWithTimeout":
      case "onConfigurationFailure":
        // A failed configuration is told twice, in two overloads.
        if (arguments.length == 1) {
          results.failed(String.join(".", name(arguments[0])), (Throwable) call(arguments[0], "getThrowable"));
        }
        return null;
      default:
        return event.getName().equals("isEnabled") ? Boolean.TRUE : null;
    }
  }

  private static String[] name(Object test) throws Exception {
    Object method = call(test, "getMethod");
    String type = (String) call(call(method, "getTestClass"), "getName");
    return new String[] {type, (String) call(method, "getMethodName")};
  }
}
