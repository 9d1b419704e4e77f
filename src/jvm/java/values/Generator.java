package burnish.values;

import java.lang.reflect.Constructor;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;

/** Makes random values of any type, and varies them. */
public final class Generator implements Chooser {
  private static final int DEEPEST = 6;
  private static final List<Class<?>> ANY_OBJECT =
      Arrays.asList(
          String.class,
          String.class,
          int.class,
          long.class,
          double.class,
          boolean.class,
          byte[].class);
  private static final List<Class<?>> ANY_CLASS =
      Arrays.asList(String.class, Integer.class, Object.class, Long.class, Number.class);

  public final Dice dice;
  public final Jdk jdk;
  final Numbers numbers;

  private final Scope scope;
  private final List<Extension> extensions;
  private final Texts texts;
  private final JdkValues jdkValues;
  private final Containers containers;
  private final Instances instances;
  private final Familiar familiar;

  private int depth;
  private boolean isPlain;

  /** `subtypes` names the concrete classes of the project that extend a class. */
  public Generator(
      Scope scope, long seed, Function<String, List<String>> subtypes, List<Extension> extensions) {
    this.scope = scope;
    this.extensions = extensions;
    dice = new Dice(seed);
    familiar = new Familiar(dice);
    jdk = new Jdk(scope);
    numbers = new Numbers(dice);
    texts = new Texts(dice, numbers);
    jdkValues = new JdkValues(this);
    containers = new Containers(this);
    instances = new Instances(this, subtypes);
  }

  /** Starts on a new plan, or with null on none. */
  public void begin(Plan plan) {
    depth = 0;
    isPlain = false;
    familiar.begin(plan);
  }

  /** Learns which members throw and, from a run that found something, which objects are good. */
  public void learn(Run run, boolean wasUseful) {
    for (Value value : run.plan.values()) {
      if (value instanceof Call && (run.has(value) || run.thrower() == value)) {
        instances.producers.note(((Call) value).signature.member, run.has(value));
      }
      boolean isObject = wasUseful && run.peek(value) != null && !Scope.isJdk(value.type.raw);
      if (isObject && !value.isConstant() && !Copies.isForeign(value)) {
        Set<Value> inner = new HashSet<>();
        Plan.collect(value, inner);
        if (inner.size() < 40 && inner.stream().noneMatch(Copies::isForeign)) {
          instances.prove(value);
        }
      }
    }
  }

  @Override
  public Scope scope() {
    return scope;
  }

  @Override
  public Random random() {
    return dice.random;
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  public Value any(Ty type, String hint) {
    boolean isNull = !isPlain && !type.raw.isPrimitive() && dice.chance(depth == 0 ? 5 : 2);
    return isNull ? new NullValue(type) : present(type, hint);
  }

  @Override
  public Value plain(Ty type, String hint) {
    boolean was = isPlain;
    isPlain = true;
    try {
      return present(type, hint);
    } finally {
      isPlain = was;
    }
  }

  /** For the call under test. Null if there is none. */
  public Value receiver(Ty type, boolean mustBePlain) {
    for (Extension extension : extensions) {
      Value made = extension.receiver(type, this);
      if (made != null) {
        return made;
      }
    }
    depth++;
    isPlain = mustBePlain;
    try {
      return instances.make(type, isPlain);
    } finally {
      depth--;
      isPlain = false;
    }
  }

  /** Null only if nothing else can be had. */
  public Value present(Ty type, String hint) {
    Value made = isPlain ? null : familiar.repeat(type);
    if (made == null && scope.sees(type)) {
      depth++;
      try {
        made = fresh(type, hint);
      } finally {
        depth--;
      }
    }
    if (made == null || !type.accepts(made.type) && !Copies.isForeign(made)) {
      return new NullValue(type);
    }
    familiar.add(made);
    return made;
  }

  /** A number that a call gives is better written out: it may come from the clock. */
  public static boolean isComputed(Value value) {
    return value.type.raw.isPrimitive() && !value.isConstant();
  }

  private Value fresh(Ty type, String hint) {
    Class<?> raw = type.unboxed().raw;
    if (raw == void.class) {
      return null;
    }
    if (raw.isPrimitive()) {
      return new Literal(isPlain ? plainPrimitive(raw, hint) : numbers.any(raw));
    }
    if (raw == String.class) {
      return new Literal(isPlain ? plainText(hint) : texts.any(hint, familiar.strings()));
    }
    if (depth > DEEPEST) {
      return null;
    }
    for (Extension extension : extensions) {
      Value made = extension.value(type, hint, this);
      if (made != null) {
        return made;
      }
    }
    if (raw == Object.class || raw == Comparable.class) {
      Class<?> choice = isPlain || dice.chance(30) ? String.class : someClass(ANY_OBJECT);
      return choice == Object.class
          ? jdk.make(choice, "new")
          : present(Generics.instance(choice), hint);
    }
    if (raw == Class.class) {
      Value literal = new ClassLiteral(someClass(ANY_CLASS));
      return type.accepts(literal.type) ? literal : new ClassLiteral(type.argument(0).raw);
    }
    if (jdkValues.knows(raw)) {
      return jdkValues.make(raw, hint, isPlain);
    }
    return Containers.knows(raw)
        ? containers.make(type, hint, isPlain)
        : instances.make(type, isPlain);
  }

  /** One that the code mentions, or else a usual one. */
  private Class<?> someClass(List<Class<?>> usual) {
    String name = dice.chance(60) ? dice.pooled(pool -> pool.types, null) : null;
    Class<?> named = name == null ? null : scope.find(name);
    return named != null && scope.sees(named) ? named : dice.pick(usual);
  }

  /** Any type for a method's type variable. */
  public Ty typeFor(TypeVariable<?> variable) {
    Ty choice = Ty.of(someClass(ANY_CLASS));
    return !choice.isRaw() && Generics.allows(variable, choice)
        ? choice
        : Generics.plainest(variable);
  }

  private Object plainPrimitive(Class<?> type, String hint) {
    if (type == boolean.class) {
      return dice.chance(70);
    }
    if (type == char.class) {
      return (char) ('a' + dice.below(6));
    }
    return Numbers.as(
        type,
        Words.isOffset(hint) ? 0 : 2 + dice.below(4) + (Numbers.isFractional(type) ? 0.5 : 0));
  }

  private String plainText(String hint) {
    List<String> taken = familiar.strings();
    return Words.texts(hint).stream().filter(it -> !taken.contains(it)).findFirst().orElse("text");
  }

  /** A literal near this one. */
  public Literal vary(Literal old, String hint) {
    boolean isText = old.value instanceof String;
    return new Literal(
        isText ? texts.vary((String) old.value, hint, familiar.strings()) : numbers.vary(old));
  }

  /** The object after one more call, as a `wanted`. It is itself if nothing can change it. */
  public Value change(Value object, Ty wanted) {
    if (isJdkMap(object)) {
      return Prepared.of(object, Arrays.asList(containers.put(Prepared.core(object))));
    }
    return instances.change(object, wanted);
  }

  private static boolean isJdkMap(Value value) {
    Value core = Prepared.core(value);
    boolean isNew = core instanceof Call && ((Call) core).signature.member instanceof Constructor;
    return isNew && Scope.isJdk(value.type.raw) && Map.class.isAssignableFrom(value.type.raw);
  }

  @Override
  public Call call(Signature signature, Value receiver) {
    List<Value> parts = new ArrayList<>();
    if (signature.hasReceiver()) {
      parts.add(receiver);
    }
    for (int i = 0; i < signature.parameters.size(); i++) {
      String hint = signature.names.get(i);
      Ty type = signature.parameters.get(i);
      parts.add(dice.chance(15) ? plain(type, hint) : any(type, hint));
    }
    return new Call(signature, parts);
  }

  @Override
  public Value step(Value object) {
    depth++;
    try {
      return isJdkMap(object) ? containers.put(object) : instances.step(object);
    } finally {
      depth--;
    }
  }

  @Override
  public boolean canBuild(Ty type) {
    Class<?> raw = type.unboxed().raw;
    boolean isBasic =
        raw.isPrimitive()
            || Arrays.asList(String.class, Object.class, Class.class, Comparable.class)
                .contains(raw);
    return isBasic || jdkValues.knows(raw) || Containers.knows(raw) || instances.canMake(type);
  }
}
