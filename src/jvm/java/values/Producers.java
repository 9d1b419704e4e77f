package burnish.values;

import java.io.File;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds the constants, constructors and methods that give an object of a type. */
final class Producers {
  /** Of a large project only the nearest classes are searched for factories. */
  private static final int MOST_CLASSES = 300;

  private static final int MOST_SUBTYPES = 12;
  private static final List<Class<?>> OUTSIDE =
      Arrays.asList(File.class, Path.class, URL.class, URI.class, ClassLoader.class, Thread.class);

  /** One way to get an object. */
  static final class Way {
    final Field constant;
    final Signature signature;

    /** Whether the object is the first element of what the call gives. */
    final boolean isElement;

    private final double appeal;

    Way(Field constant, Signature signature, boolean isElement, double appeal) {
      this.constant = constant;
      this.signature = signature;
      this.isElement = isElement;
      this.appeal = appeal;
    }
  }

  private final Scope scope;
  private final Function<String, List<String>> subtypes;
  private final Map<Ty, List<Way>> ways = new HashMap<>();

  /** For each member: how often it returned, and how often it threw. */
  private final Map<Executable, int[]> record = new HashMap<>();

  private List<Class<?>> nearby;

  Producers(Scope scope, Function<String, List<String>> subtypes) {
    this.scope = scope;
    this.subtypes = subtypes;
  }

  void note(Executable member, boolean returned) {
    record.computeIfAbsent(member, it -> new int[2])[returned ? 0 : 1]++;
  }

  /** From near 0, for a member that always throws, to 1. */
  double trust(Executable member) {
    int[] counts = record.get(member);
    return counts == null ? 1 : Math.max(0.02, (counts[0] + 2.0) / (counts[0] + counts[1] + 2));
  }

  /** Null if there is none. When `isBrief`, it leans hard towards those that need the least. */
  Way choose(Ty type, Dice dice, boolean isBrief) {
    Way chosen = null;
    double total = 0;
    for (Way way : of(type)) {
      double weight = way.appeal;
      if (way.signature != null) {
        weight *= trust(way.signature.member);
        int needs = way.signature.hasReceiver() ? 2 : 0;
        for (Ty parameter : way.signature.parameters) {
          needs += parameter.raw.isPrimitive() || parameter.raw == String.class ? 0 : 1;
        }
        weight /=
            Math.pow(isBrief ? 5 : 1.2, needs) * (isBrief && way.signature.isRoundabout() ? 20 : 1);
      }
      total += weight;
      chosen = dice.random.nextDouble() * total <= weight ? way : chosen;
    }
    return chosen;
  }

  List<Way> of(Ty type) {
    if (!ways.containsKey(type)) {
      List<Way> found = new ArrayList<>();
      Set<Class<?>> makers = new LinkedHashSet<>(Arrays.asList(type.raw));
      if (!Scope.isJdk(type.raw) || type.raw.isInterface() && !Containers.knows(type.raw)) {
        subtypes.apply(type.raw.getName()).stream()
            .limit(MOST_SUBTYPES)
            .map(scope::find)
            .forEach(makers::add);
      }
      makers.remove(null);
      makers.forEach(maker -> guarded(() -> addConstructors(maker, type, found)));
      if (scope.isProject(type.raw)) {
        makers.addAll(nearby());
      } else if (!Scope.isJdk(type.raw)) {
        guarded(() -> makers.addAll(Arrays.asList(type.raw.getClasses())));
      }
      makers.removeIf(maker -> Scope.isJdk(maker) && !maker.isEnum());
      makers.forEach(maker -> guarded(() -> addMembers(maker, type, found)));
      ways.put(type, found);
    }
    return ways.get(type);
  }

  private static void guarded(Runnable reflection) {
    try {
      reflection.run();
    } catch (LinkageError | TypeNotPresentException missingLibrary) {
      // A class that can't be linked makes nothing.
    }
  }

  private void addConstructors(Class<?> maker, Ty type, List<Way> found) {
    if (Scope.isJdk(maker) && !Throwable.class.isAssignableFrom(maker)) {
      return;
    }
    Ty made = Generics.subtype(maker, type);
    for (Constructor<?> constructor : scope.constructors(maker)) {
      boolean isKnown =
          !Scope.isJdk(maker)
              || Arrays.equals(constructor.getParameterTypes(), new Class<?>[] {String.class});
      if (isKnown && type.accepts(made)) {
        add(new Signature(scope, made, constructor), false, 3, found);
      }
    }
  }

  private void addMembers(Class<?> maker, Ty type, List<Way> found) {
    if (!scope.sees(maker)) {
      return;
    }
    List<Field> constants = new ArrayList<>();
    for (Field field : scope.fields(maker)) {
      boolean isConstant =
          Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers());
      if (isConstant
          && field.getDeclaringClass() == maker
          && type.raw.isAssignableFrom(field.getType())) {
        Ty own = FieldRead.constant(field).type;
        if (type.accepts(own)
            && scope.sees(own)
            && (scope.isTarget(maker) || !field.isAnnotationPresent(Deprecated.class))) {
          constants.add(field);
        }
      }
    }
    constants.forEach(
        field -> found.add(new Way(field, null, false, Math.min(3, 8.0 / constants.size()))));
    if (type.raw.isEnum()) {
      return;
    }
    for (Method method : scope.methods(maker)) {
      boolean isStatic = Modifier.isStatic(method.getModifiers());
      boolean isOwn = type.raw.isAssignableFrom(maker);
      boolean isElement =
          Iterable.class.isAssignableFrom(method.getReturnType())
              && method.getReturnType() != type.raw;
      boolean fits = type.raw.isAssignableFrom(method.getReturnType());
      boolean isHere = method.getDeclaringClass() == maker;
      if (!isHere || !fits && !(isElement && scope.isProject(type.raw)) || !isStatic && isOwn) {
        continue;
      }
      Map<Type, Ty> chosen = new HashMap<>();
      Generics.infer(method.getGenericReturnType(), type, chosen);
      Ty owner = isStatic ? Ty.of(maker) : Generics.subtype(maker, type);
      Signature signature = new Signature(scope, owner, method, chosen);
      if (type.accepts(fits ? signature.result : signature.result.as(Iterable.class).argument(0))) {
        boolean isBuilder =
            maker.getDeclaringClass() != null
                && type.raw.isAssignableFrom(maker.getDeclaringClass());
        add(
            signature,
            !fits,
            !fits ? 0.15 : isBuilder ? 8 : !isStatic ? 0.3 : isOwn ? 3 : 1,
            found);
      }
    }
  }

  private void add(Signature signature, boolean isElement, double appeal, List<Way> found) {
    Class<?> owner = signature.member.getDeclaringClass();
    boolean goesOutside = signature.parameters.stream().anyMatch(it -> OUTSIDE.contains(it.raw));
    boolean isRandom = signature.name().matches("(?i).*random.*");
    if (signature.isUsable
        && !isRandom
        && (scope.isProject(owner) || !goesOutside && !signature.isDeprecated())) {
      double shunned = (signature.isDeprecated() ? 0.25 : 1) * (goesOutside ? 0.2 : 1);
      found.add(new Way(null, signature, isElement, appeal * shunned));
    }
  }

  private List<Class<?>> nearby() {
    if (nearby == null) {
      String target = scope.target.getName();
      nearby =
          scope.project.stream()
              .sorted(Comparator.comparingInt(name -> -sharedStart(name, target)))
              .limit(MOST_CLASSES)
              .map(scope::find)
              .filter(Objects::nonNull)
              .collect(Collectors.toList());
    }
    return nearby;
  }

  private static int sharedStart(String one, String other) {
    int length = 0;
    while (length < Math.min(one.length(), other.length())
        && one.charAt(length) == other.charAt(length)) {
      length++;
    }
    return length;
  }
}
