package burnish.shared;

import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.List;

/** Calls libraries whose version is the project's choice, and which we can't compile against. */
public final class Reflect {
  private Reflect() {}

  /** What stands behind an interface. */
  public interface Answer {
    Object to(Method method, Object[] arguments) throws Exception;
  }

  /** Null if the loader has no such class. */
  public static Class<?> find(ClassLoader loader, String name) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }

  /** Calls a public method of an object, or a static one of a class. */
  public static Object call(Object target, String name, Object... arguments) throws Exception {
    Class<?> type = target instanceof Class ? (Class<?>) target : target.getClass();
    for (Method method : type.getMethods()) {
      if (method.getName().equals(name) && fits(method.getParameterTypes(), arguments)) {
        if (!Modifier.isPublic(method.getDeclaringClass().getModifiers())) {
          method.setAccessible(true);
        }
        return invoke(method, target, arguments);
      }
    }
    throw new NoSuchMethodException(type.getName() + "." + name);
  }

  /** Throws what the method throws. */
  public static Object invoke(Method method, Object target, Object... arguments) throws Exception {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException wrapped) {
      if (wrapped.getCause() instanceof Error) {
        throw (Error) wrapped.getCause();
      }
      throw wrapped.getCause() instanceof Exception ? (Exception) wrapped.getCause() : wrapped;
    }
  }

  private static boolean fits(Class<?>[] types, Object[] arguments) {
    boolean fits = types.length == arguments.length;
    for (int i = 0; fits && i < types.length; i++) {
      fits =
          types[i].isPrimitive()
              ? arguments[i] instanceof Number || arguments[i] instanceof Boolean
              : types[i].isInstance(arguments[i]);
    }
    return fits;
  }

  public static Object field(Class<?> type, Object target, String name)
      throws ReflectiveOperationException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(target);
  }

  public static Object implement(Answer answer, Class<?>... types) {
    ClassLoader loader = types[0].getClassLoader();
    return Proxy.newProxyInstance(
        loader == null ? ClassLoader.getSystemClassLoader() : loader,
        types,
        (self, method, arguments) -> {
          if (method.getDeclaringClass() != Object.class) {
            return answer.to(method, arguments);
          }
          return arguments == null ? invoke(method, answer) : (Object) (self == arguments[0]);
        });
  }

  public static URL[] urls(List<File> path) throws MalformedURLException {
    URL[] urls = new URL[path.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = path.get(i).toURI().toURL();
    }
    return urls;
  }
}
