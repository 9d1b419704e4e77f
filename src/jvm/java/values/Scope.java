package burnish.values;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What a test in the package of the class under test can name and call. */
public final class Scope {
  public final Class<?> target;

  /** The Java release of the tests. */
  public final int level;

  /** The binary names of the module's production classes, sorted. */
  public final Set<String> project;

  private final Function<Executable, List<String>> names;
  private final Map<Executable, List<String>> knownNames = new HashMap<>();
  private final Map<Class<?>, Boolean> visible = new HashMap<>();
  private final Map<Class<?>, List<Method>> methods = new HashMap<>();

  /** `names` gives a member's parameter names, or null where the class file has none. */
  public Scope(
      Class<?> target, int level, Set<String> project, Function<Executable, List<String>> names) {
    this.target = target;
    this.level = level;
    this.project = project;
    this.names = names;
  }

  /** Null if it can't be loaded. */
  public Class<?> find(String name) {
    try {
      return Class.forName(name, false, target.getClassLoader());
    } catch (ClassNotFoundException | LinkageError unusable) {
      return null;
    }
  }

  public boolean isProject(Class<?> type) {
    return project.contains(type.getName());
  }

  /** Whether it is the class under test, or a class in it. */
  public boolean isTarget(Class<?> type) {
    return type == target || type.getName().startsWith(target.getName() + "$");
  }

  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getSystemClassLoader().getParent();
  }

  /** Whether a public class keeps it from its users. Tests that do without it last longer. */
  public static boolean isInternal(Member member) {
    return !Modifier.isPublic(member.getModifiers())
        && Modifier.isPublic(member.getDeclaringClass().getModifiers());
  }

  public boolean sees(Class<?> type) {
    Boolean known = visible.get(type);
    if (known == null) {
      known = isVisible(type);
      visible.put(type, known);
    }
    return known;
  }

  private boolean isVisible(Class<?> type) {
    if (type.isArray()) {
      return sees(type.getComponentType());
    }
    if (type.isAnonymousClass() || type.isLocalClass() || type.isSynthetic()) {
      return false;
    }
    if (isJdk(type) && !type.isPrimitive() && !type.getName().matches("(javax?|org)\\..*")) {
      return false;
    }
    Class<?> outer = type.getDeclaringClass();
    return allows(type.getModifiers(), type) && (outer == null || sees(outer));
  }

  public boolean sees(Ty type) {
    return sees(type.raw) && type.arguments.stream().allMatch(this::sees);
  }

  public boolean sees(Member member) {
    return !member.isSynthetic() && allows(member.getModifiers(), member.getDeclaringClass());
  }

  private boolean allows(int modifiers, Class<?> owner) {
    return Modifier.isPublic(modifiers)
        || !Modifier.isPrivate(modifiers) && packageOf(owner).equals(packageOf(target));
  }

  private static String packageOf(Class<?> type) {
    return type.getName().substring(0, type.getName().lastIndexOf('.') + 1);
  }

  /** The nearest supertype that a test can name. */
  public Ty nameable(Ty type) {
    if (sees(type)) {
      return type;
    }
    if (sees(type.raw)) {
      return Ty.of(
          type.raw, type.arguments.stream().map(it -> Ty.OBJECT.vary(1)).toArray(Ty[]::new));
    }
    Class<?> parent = type.raw.getSuperclass();
    return parent == null ? Ty.OBJECT : nameable(type.as(parent));
  }

  /** As many as it has parameters. One that is unknown is null. */
  public List<String> parameterNames(Executable member) {
    return knownNames.computeIfAbsent(
        member,
        it -> {
          List<String> found = isJdk(it.getDeclaringClass()) ? null : names.apply(it);
          boolean fits = found != null && found.size() == it.getParameterCount();
          return fits ? found : Collections.nCopies(it.getParameterCount(), null);
        });
  }

  /**
   * The visible ones, inherited and static ones too, in a fixed order. Object's own are left out.
   */
  public List<Method> methods(Class<?> type) {
    return methods.computeIfAbsent(
        type,
        it -> {
          try {
            return visibleMethods(it);
          } catch (LinkageError | TypeNotPresentException missingLibrary) {
            return Collections.emptyList();
          }
        });
  }

  private List<Method> visibleMethods(Class<?> type) {
    List<Method> all = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      all.addAll(Arrays.asList(owner.getDeclaredMethods()));
    }
    all.addAll(Arrays.asList(type.getMethods()));
    Map<String, Method> found = new TreeMap<>();
    Map<Type, Ty> bound = Generics.instance(type).bindings();
    for (Method method : all) {
      if (method.getDeclaringClass() != Object.class && sees(method)) {
        StringBuilder key = new StringBuilder(method.getName());
        for (Type parameter : method.getGenericParameterTypes()) {
          key.append(' ').append(Ty.of(parameter, bound).raw.getName());
        }
        found.merge(key.toString(), method, Scope::moreSpecific);
      }
    }
    return new ArrayList<>(found.values());
  }

  private static Method moreSpecific(Method first, Method later) {
    Class<?> result = first.getReturnType();
    boolean narrows =
        result != later.getReturnType() && result.isAssignableFrom(later.getReturnType());
    return narrows && first.getDeclaringClass().isInterface() ? later : first;
  }

  /** Those that `new` can call, the shortest first. */
  public List<Constructor<?>> constructors(Class<?> type) {
    List<Constructor<?>> found = new ArrayList<>();
    boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    if (!isInner && !Modifier.isAbstract(type.getModifiers()) && !type.isEnum() && sees(type)) {
      Arrays.stream(type.getDeclaredConstructors()).filter(this::sees).forEach(found::add);
    }
    found.sort(
        Comparator.<Constructor<?>>comparingInt(Constructor::getParameterCount)
            .thenComparing(Constructor::toString));
    return found;
  }

  /** The visible ones, by name. */
  public List<Field> fields(Class<?> type) {
    Map<String, Field> found = new TreeMap<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        found.putIfAbsent(field.getName(), field);
      }
    }
    return found.values().stream().filter(this::sees).collect(Collectors.toList());
  }
}
