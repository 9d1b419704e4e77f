package burnish.test;

import burnish.shared.Reflect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Spring keeps test contexts until the JVM ends, and each holds a unit's classes. */
final class SpringContexts {
  private static final String OWNER =
      "org.springframework.test.context.cache.DefaultCacheAwareContextLoaderDelegate";
  /** Remembers the application's class by the name of a package. */
  private static final String FINDER = "org.springframework.boot.test.context.AnnotatedClassFinder";

  private SpringContexts() {}

  /** False if some may be left. */
  static boolean close(ClassLoader loader) {
    try {
      Class<?> owner = Reflect.find(loader, OWNER);
      if (owner == null) {
        return true;
      }
      Object cache = Reflect.field(owner, null, "defaultContextCache");
      Map<?, ?> byKey = (Map<?, ?>) Reflect.field(cache.getClass(), cache, "contextMap");
      List<Object> contexts = new ArrayList<>(byKey.values());
      Collections.reverse(contexts);
      for (Object context : contexts) {
        ((AutoCloseable) context).close();
      }
      Reflect.call(cache, "reset");
      if (!contexts.isEmpty()) {
        Class<?> beans = loader.loadClass("org.springframework.beans.CachedIntrospectionResults");
        Reflect.call(beans, "clearClassLoader", loader);
      }
      Class<?> finder = Reflect.find(loader, FINDER);
      if (finder != null) {
        ((Map<?, ?>) Reflect.field(finder, null, "cache")).clear();
      }
      return true;
    } catch (Exception | LinkageError unknownSpring) {
      return false;
    }
  }
}
