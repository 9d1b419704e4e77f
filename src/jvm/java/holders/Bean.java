package burnish.holders;

import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The ways in which a test can put values into an object, and get them back. */
public final class Bean {
  /** The shortest first. */
  public final List<Signature> constructors = new ArrayList<>();

  /** By property, in the order of the fields. */
  public final Map<String, Signature> setters = new LinkedHashMap<>();

  public final Map<String, Signature> getters = new LinkedHashMap<>();

  /** The getters of collections that have no setter, each with the collection's `add`. */
  public final Map<Signature, Signature> lists = new LinkedHashMap<>();

  public final Ty type;

  public Bean(Scope scope, Ty type) {
    this.type = type;
    scope.constructors(type.raw).forEach(it -> constructors.add(new Signature(scope, type, it)));
    constructors.removeIf(it -> !it.isUsable || it.isDeprecated());
    for (String field : properties(scope, type.raw)) {
      for (Method method : scope.methods(type.raw)) {
        if (!Modifier.isStatic(method.getModifiers())
            && property(method.getName()).equalsIgnoreCase(field)) {
          add(field, new Signature(scope, type, method));
        }
      }
    }
    getters.forEach((name, getter) -> addList(scope, name, getter));
  }

  private void add(String field, Signature method) {
    boolean sets = method.name().startsWith("set");
    if (!method.isUsable || method.isDeprecated()) {
      return;
    }
    if (sets && method.parameters.size() == 1) {
      setters.putIfAbsent(field, method);
    } else if (method.parameters.isEmpty()
        && method.result.raw != void.class
        && !method.result.equals(type)) {
      getters.putIfAbsent(field, method);
    }
  }

  private void addList(Scope scope, String name, Signature getter) {
    Ty list = getter.result;
    if (Collection.class.isAssignableFrom(list.raw)
        && list.arguments.size() == 1
        && !setters.containsKey(name)) {
      scope.methods(list.raw).stream()
          .filter(it -> it.getName().equals("add") && it.getParameterCount() == 1)
          .map(it -> new Signature(scope, list, it))
          .filter(it -> it.isUsable && !isRecord(type.raw))
          .forEach(add -> lists.put(getter, add));
    }
  }

  /** Its fields, and what it has setters for under other names. */
  private static Set<String> properties(Scope scope, Class<?> type) {
    Set<String> names = fields(type);
    for (Method method : scope.methods(type)) {
      String name = property(method.getName());
      if (method.getName().matches("set[A-Z].*")
          && scope.isProject(method.getDeclaringClass())
          && names.stream().noneMatch(name::equalsIgnoreCase)) {
        names.add(name);
      }
    }
    return names;
  }

  private static Set<String> fields(Class<?> type) {
    Set<String> names = new LinkedHashSet<>();
    if (type == Throwable.class) {
      names.addAll(Arrays.asList("message", "cause"));
    } else if (type != null && !Scope.isJdk(type)) {
      names.addAll(fields(type.getSuperclass()));
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
          names.add(property(field.getName().replaceFirst("^m?_", "")));
        }
      }
    } else if (type != null && Throwable.class.isAssignableFrom(type)) {
      names.addAll(fields(Throwable.class));
    }
    return names;
  }

  /** `name` for `getName`, `setName`, `withName` and `name` itself. */
  public static String property(String method) {
    String rest = method.replaceFirst("^(get|set|is|with)(?=[A-Z])", "");
    return rest.isEmpty() ? rest : Character.toLowerCase(rest.charAt(0)) + rest.substring(1);
  }

  public static String capitalised(String name) {
    return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  public static boolean isRecord(Class<?> type) {
    return type.getSuperclass() != null
        && type.getSuperclass().getName().equals("java.lang.Record");
  }
}
