package burnish.values;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/** A loader in which plans run. It finds its own twin of each class and member by name. */
public final class Realm {
  public final ClassLoader loader;
  private final Map<Object, Object> twins = new HashMap<>();

  public Realm(ClassLoader loader) {
    this.loader = loader;
  }

  public Class<?> type(Class<?> model) throws ClassNotFoundException {
    if (model.getClassLoader() == null) {
      return model;
    }
    Class<?> twin = (Class<?>) twins.get(model);
    if (twin == null) {
      twin = Class.forName(model.getName(), false, loader);
      twins.put(model, twin);
    }
    return twin;
  }

  public Executable member(Executable model) throws ReflectiveOperationException {
    Executable twin = (Executable) twins.get(model);
    if (twin == null) {
      Class<?>[] parameters = model.getParameterTypes();
      for (int i = 0; i < parameters.length; i++) {
        parameters[i] = type(parameters[i]);
      }
      Class<?> owner = type(model.getDeclaringClass());
      twin =
          model instanceof Method
              ? owner.getDeclaredMethod(model.getName(), parameters)
              : owner.getDeclaredConstructor(parameters);
      twins.put(model, open(twin, owner));
    }
    return twin;
  }

  public Field field(Field model) throws ReflectiveOperationException {
    Field twin = (Field) twins.get(model);
    if (twin == null) {
      Class<?> owner = type(model.getDeclaringClass());
      twin = open(owner.getDeclaredField(model.getName()), owner);
      twins.put(model, twin);
    }
    return twin;
  }

  private static <T extends AccessibleObject> T open(T member, Class<?> owner) {
    if (!Scope.isJdk(owner)) {
      member.setAccessible(true);
    }
    return member;
  }
}
