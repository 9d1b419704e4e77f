package burnish.mocks;

import burnish.holders.Bean;
import burnish.probe.Program;
import burnish.values.Scope;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells collaborators, which are mocked, from values, which never are. */
public final class Roles {
  private static final Pattern COMPONENT =
      Pattern.compile(
          "Service|Repository|Component|(Rest)?Controller|Configuration|Stateless|Stateful"
              + "|Singleton|MessageDriven|Named|(Application|Request|Session)Scoped|Dependent");
  private static final Pattern INJECTED =
      Pattern.compile("Autowired|Inject|EJB|Resource|Persistence(Context|Unit)|Reference|Context");
  private static final Pattern DATA =
      Pattern.compile("Entity|Document|Embeddable|MappedSuperclass|Table|ConfigurationProperties");

  /** Library classes that talk to the world outside. */
  private static final Pattern GATEWAY =
      Pattern.compile(".*(Template|Client|Service|Repository|Dao|DAO|Gateway|Sender|Publisher)");

  private static final Pattern JDK_SERVICE =
      Pattern.compile(
          "(java\\.sql|javax\\.(sql|naming|transaction|annotation|management)|java\\.net\\.http)\\..*"
              + "|java\\.util\\.concurrent\\.(\\w*Executor(Service)?|\\w*Future|ThreadFactory)");
  private static final int DEEPEST = 3;

  private final Scope scope;
  private final Program program;
  private final Map<Class<?>, Boolean> known = new HashMap<>();

  Roles(Scope scope, Program program) {
    this.scope = scope;
    this.program = program;
  }

  /** Whether a test should build it, however hard that is. */
  boolean isValue(Class<?> type) {
    if (Scope.isJdk(type)) {
      return !Modifier.isAbstract(type.getModifiers())
          || !JDK_SERVICE.matcher(type.getName()).matches();
    }
    return type.isArray()
        || type.isEnum()
        || type.isAnnotation()
        || Bean.isRecord(type)
        || Stream.of(Throwable.class, Collection.class, Map.class, Number.class, CharSequence.class)
            .anyMatch(it -> it.isAssignableFrom(type))
        || has(type, DATA)
        || scope.isTarget(type) && !type.isInterface()
        || type == scope.target;
  }

  /** Whether a test should mock it, even if it could build one. */
  boolean isService(Class<?> type) {
    return known.computeIfAbsent(type, it -> isService(it, 0));
  }

  private boolean isService(Class<?> type, int depth) {
    if (isValue(type) || depth > DEEPEST) {
      return false;
    }
    if (Scope.isJdk(type)) {
      return true;
    }
    if (!scope.isProject(type)) {
      return GATEWAY.matcher(type.getSimpleName()).matches()
          || type.isInterface() && type.getName().matches("(javax|jakarta)\\..*");
    }
    try {
      if (has(type, COMPONENT) || !injectedFields(type).isEmpty()) {
        return true;
      }
      if (Modifier.isAbstract(type.getModifiers())) {
        List<String> subtypes = program.concreteSubtypes(type.getName());
        return subtypes.isEmpty()
            ? !isFunction(type)
            : subtypes.stream()
                .map(scope::find)
                .anyMatch(it -> it != null && (has(it, COMPONENT) || isService(it, depth + 1)));
      }
      List<Constructor<?>> constructors = scope.constructors(type);
      return !constructors.isEmpty()
          && Arrays.stream(constructors.get(0).getParameterTypes())
              .anyMatch(it -> isService(it, depth + 1));
    } catch (LinkageError missingLibrary) {
      return false;
    }
  }

  private boolean isFunction(Class<?> type) {
    Stream<Method> methods = scope.methods(type).stream();
    return type.isInterface()
        && !GATEWAY.matcher(type.getSimpleName()).matches()
        && methods.filter(it -> Modifier.isAbstract(it.getModifiers())).count() == 1;
  }

  /** Whether a container manages it. */
  public static boolean isComponent(Class<?> type) {
    return has(type, COMPONENT) || !injectedFields(type).isEmpty();
  }

  static boolean isInjected(AnnotatedElement member) {
    return has(member, INJECTED);
  }

  /** Its own come first, then those of its superclasses. */
  static List<Field> injectedFields(Class<?> type) {
    List<Field> found = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (isSettable(field) && isInjected(field)) {
          found.add(field);
        }
      }
    }
    return found;
  }

  static boolean isSettable(Field field) {
    return (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0;
  }

  static boolean isLogger(Class<?> type) {
    return type.getSimpleName().matches("Log|.*Logger|Tracer");
  }

  private static boolean has(AnnotatedElement element, Pattern names) {
    return Arrays.stream(element.getAnnotations())
        .anyMatch(it -> names.matcher(it.annotationType().getSimpleName()).matches());
  }
}
