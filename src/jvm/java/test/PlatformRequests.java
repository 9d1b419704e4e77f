package burnish.test;

import static burnish.shared.Reflect.call;

import burnish.shared.Reflect;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Makes what a launcher would hand to an engine, for whichever version of the platform. */
final class PlatformRequests {
  static final String API = "org.junit.platform.engine.";

  private final Class<?> testClass;
  private final Properties file = new Properties();
  private final Object configuration;
  private final List<Object> stores = new ArrayList<>();

  PlatformRequests(Class<?> testClass) throws Exception {
    this.testClass = testClass;
    try (InputStream in = testClass.getClassLoader().getResourceAsStream("junit-platform.properties")) {
      if (in != null) {
        file.load(in);
      }
    }
    configuration = Reflect.implement(this::setting, api("ConfigurationParameters"));
  }

  Class<?> api(String name) throws ClassNotFoundException {
    return Class.forName(API + name, true, testClass.getClassLoader());
  }

  Object discovery() throws Exception {
    Object selector = call(api("discovery.DiscoverySelectors"), "selectClass", testClass);
    Reflect.Answer answer =
        (method, arguments) -> {
          if (method.getReturnType() != List.class) {
            return provide(method.getReturnType());
          }
          boolean wanted = ((Class<?>) arguments[0]).isInstance(selector);
          return new ArrayList<>(Collections.nCopies(wanted ? 1 : 0, selector));
        };
    return Reflect.implement(answer, api("EngineDiscoveryRequest"));
  }

  void execute(Object engine, Object root, Object listener) throws Exception {
    try {
      call(engine, "execute", execution(root, listener));
    } finally {
      while (!stores.isEmpty()) {
        call(stores.remove(stores.size() - 1), "close");
      }
    }
  }

  /** Each release adds a parameter to the factory, and the longest one leaves nothing unset. */
  private Object execution(Object root, Object listener) throws Exception {
    Method longest = null;
    for (Method method : api("ExecutionRequest").getMethods()) {
      if (method.getName().equals("create")
          && (longest == null || method.getParameterCount() > longest.getParameterCount())) {
        longest = method;
      }
    }
    if (longest == null) {
      return api("ExecutionRequest").getConstructors()[0].newInstance(root, listener, configuration);
    }
    Object[] arguments = new Object[longest.getParameterCount()];
    arguments[0] = root;
    arguments[1] = listener;
    for (int i = 2; i < arguments.length; i++) {
      arguments[i] = provide(longest.getParameterTypes()[i]);
    }
    return Reflect.invoke(longest, null, arguments);
  }

  private Object provide(Class<?> type) throws Exception {
    switch (type.getSimpleName()) {
      case "ConfigurationParameters":
        return configuration;
      case "EngineDiscoveryListener":
        return type.getField("NOOP").get(null);
      case "CancellationToken":
        return call(type, "disabled");
      case "NamespacedHierarchicalStore":
        // One for the session, and in it one for the request.
        return store(type, store(type, null));
      case "OutputDirectoryProvider":
      case "OutputDirectoryCreator":
        return Reflect.implement((method, arguments) -> outputFolder(arguments != null), type);
      default:
        throw new UnsupportedOperationException("this JUnit asks for an unknown " + type.getName());
    }
  }

  private Object store(Class<?> type, Object parent) throws Exception {
    Class<?> action = api("support.store.NamespacedHierarchicalStore$CloseAction");
    Object store = type.getConstructor(type, action).newInstance(parent, call(action, "closeAutoCloseables"));
    stores.add(store);
    return store;
  }

  private static Path outputFolder(boolean forOneTest) throws Exception {
    Path root = Paths.get(System.getProperty("burnish.scratch"));
    return forOneTest ? Files.createTempDirectory(root, "junit") : root;
  }

  @SuppressWarnings("unchecked")
  private Object setting(Method method, Object[] arguments) {
    if (arguments == null) {
      Set<String> keys = new TreeSet<>(file.stringPropertyNames());
      keys.addAll(System.getProperties().stringPropertyNames());
      return method.getName().equals("size") ? (Object) keys.size() : keys;
    }
    String key = (String) arguments[0];
    Optional<String> value = Optional.ofNullable(System.getProperty(key, file.getProperty(key)));
    if (method.getName().equals("getBoolean")) {
      return value.map(Boolean::parseBoolean);
    }
    return arguments.length == 1 ? value : value.map((Function<String, Object>) arguments[1]);
  }
}
