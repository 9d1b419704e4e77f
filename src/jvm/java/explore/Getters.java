package burnish.explore;

import burnish.mocks.SpringObjects;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The members through which a test can read an object. */
final class Getters {
  private static final Pattern PROPERTY = Pattern.compile("(get|is|has)[A-Z].*");
  private static final Pattern QUERY =
      Pattern.compile("size|length|count|values?|get|build|to(List|Map|Array|ByteArray)|available");
  private static final Pattern KEYED = Pattern.compile("(get|is|has|contains)([A-Z].*)?");
  private static final int MOST = 40;

  final List<Signature> plain = new ArrayList<>();

  /** Those that take one key, such as a name. */
  final List<Signature> keyed = new ArrayList<>();

  /** Only for tests of what is itself deprecated. */
  final List<Signature> deprecated = new ArrayList<>();

  final List<Field> fields = new ArrayList<>();

  /** Null unless the project wrote one. */
  Signature text;

  Getters(Scope scope, Ty type) {
    Set<String> state = new HashSet<>();
    for (Class<?> owner = type.raw;
        owner != null && scope.isProject(owner);
        owner = owner.getSuperclass()) {
      Arrays.stream(owner.getDeclaredFields()).forEach(field -> state.add(field.getName()));
    }
    for (Method method : scope.methods(type.raw)) {
      Class<?> owner = method.getDeclaringClass();
      boolean isShunned = Modifier.isStatic(method.getModifiers());
      if (!isShunned
          && method.getReturnType() != void.class
          && !Scope.isJdk(owner)
          && method.getParameterCount() < 2) {
        sort(new Signature(scope, type, method), scope.isProject(owner), state);
      }
    }
    plain.sort(Comparator.comparing(it -> !Modifier.isPublic(it.member.getModifiers())));
    plain.subList(Math.min(plain.size(), MOST), plain.size()).clear();
    keyed.subList(Math.min(keyed.size(), MOST / 4), keyed.size()).clear();
    for (Field field : scope.fields(type.raw)) {
      boolean isOwn =
          scope.isProject(field.getDeclaringClass()) && !Modifier.isStatic(field.getModifiers());
      if (isOwn && !field.isAnnotationPresent(Deprecated.class) && fields.size() < MOST / 2) {
        fields.add(field);
      }
    }
  }

  private void sort(Signature method, boolean isOfProject, Set<String> state) {
    String name = method.name();
    if (!method.isUsable
        || SpringObjects.isNoise(method.owner.raw, name)
        || name.toLowerCase(Locale.ROOT).contains("hash") && method.result.raw == int.class) {
      return;
    }
    if (method.member.isAnnotationPresent(Deprecated.class)) {
      if (isOfProject && method.parameters.isEmpty() && PROPERTY.matcher(name).matches()) {
        deprecated.add(method);
      }
    } else if (method.parameters.size() == 1) {
      if (isOfProject && KEYED.matcher(name).matches()) {
        keyed.add(method);
      }
    } else if (name.equals("toString")) {
      text = isOfProject ? method : null;
    } else if (PROPERTY.matcher(name).matches()
        || isOfProject && (QUERY.matcher(name).matches() || state.contains(name))) {
      boolean isSelf = method.result.raw == method.owner.raw && !PROPERTY.matcher(name).matches();
      if (!isSelf) {
        plain.add(method);
      }
    }
  }
}
