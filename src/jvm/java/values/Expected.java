package burnish.values;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns an object that a run gave into a value that a test can compare with. */
public final class Expected {
  private static final int LONGEST_TEXT = 400;
  private static final int MOST_PRIMITIVES = 40;
  private static final int MOST_ELEMENTS = 8;
  private static final int DEEPEST = 3;
  private static final Pattern IDENTITY =
      Pattern.compile("[\\w;]@[0-9a-f]{5,8}\\b|\\$\\$Lambda|\\$Proxy\\d|[mM]ock for |MockitoMock");
  private static final int SHORTEST_OF_MACHINE = 5;

  /** Texts that are the same in every replay here, and different on the maintainer's machine. */
  private static final List<String> OF_MACHINE =
      Stream.concat(
              Stream.of(
                      "user.dir",
                      "user.home",
                      "user.name",
                      "java.home",
                      "java.io.tmpdir",
                      "java.version",
                      "java.vendor",
                      "os.name",
                      "os.arch",
                      "os.version")
                  .map(System::getProperty),
              Stream.of("PATH", "HOME", "HOSTNAME").map(System::getenv))
          .filter(it -> it != null && it.length() >= SHORTEST_OF_MACHINE)
          .collect(Collectors.toList());

  private static final List<Class<?>> PARSED =
      Arrays.asList(
          Instant.class,
          LocalTime.class,
          LocalDateTime.class,
          ZonedDateTime.class,
          OffsetDateTime.class,
          Duration.class,
          Period.class,
          YearMonth.class);

  private final Scope scope;
  private final Jdk jdk;
  private final Map<Object, Value> planned = new IdentityHashMap<>();

  public Expected(Scope scope, Jdk jdk, Run run) {
    this.scope = scope;
    this.jdk = jdk;
    // What a chain of calls passes on is named by the chain's end, or as the act gets it.
    List<Value> values = new ArrayList<>(run.plan.values());
    values.removeIf(it -> it == run.plan.act || run.plan.steps.contains(it));
    values.addAll(run.plan.act.parts);
    for (Value value : values) {
      Object object = run.peek(value);
      if (object != null && !Literal.fits(object) && !(object instanceof String)) {
        planned.put(object, value);
      }
    }
  }

  /** Whether the text shows an identity hash or a made-up class. */
  public static boolean hasIdentity(String text) {
    return (text.indexOf('@') >= 0 || text.indexOf('$') >= 0 || text.contains("ock for "))
        && IDENTITY.matcher(text).find();
  }

  private static boolean isOfThisMachine(String text) {
    return text.length() >= SHORTEST_OF_MACHINE && OF_MACHINE.stream().anyMatch(text::contains);
  }

  /** The plan's value for this very object, or null. */
  public Value planned(Object object) {
    return planned.get(object);
  }

  /** One that is equal by its content. Null if there is none that is short and sure. */
  public Value byContent(Object object) {
    return byContent(object, 0);
  }

  private Value byContent(Object object, int depth) {
    if (object == null) {
      return new NullValue(Ty.OBJECT);
    }
    if (Literal.fits(object)) {
      String text = object.toString();
      return text.length() > LONGEST_TEXT || hasIdentity(text) || isOfThisMachine(text)
          ? null
          : new Literal(object);
    }
    if (object instanceof Enum) {
      Class<?> type = model(((Enum<?>) object).getDeclaringClass());
      return type == null ? null : Jdk.constant(type, ((Enum<?>) object).name());
    }
    if (object instanceof Class) {
      Class<?> type = model((Class<?>) object);
      return type == null ? null : new ClassLiteral(type);
    }
    if (depth < DEEPEST && object.getClass().isArray()) {
      return array(object, depth);
    }
    return depth < DEEPEST && Scope.isJdk(object.getClass()) ? ofJdk(object, depth) : null;
  }

  /** The scope's twin of a class that a run used, or null if a test can't name it. */
  public Class<?> model(Class<?> type) {
    Class<?> twin = type.isPrimitive() ? type : scope.find(type.getName());
    return twin != null && scope.sees(twin) ? twin : null;
  }

  private Value ofJdk(Object object, int depth) {
    Class<?> type = object.getClass();
    if ((type == BigDecimal.class || type == BigInteger.class) && object.toString().length() < 60) {
      return jdk.make(type, "new", object.toString());
    } else if (type == LocalDate.class) {
      LocalDate date = (LocalDate) object;
      return jdk.make(type, "of", date.getYear(), date.getMonthValue(), date.getDayOfMonth());
    } else if (PARSED.contains(type)) {
      return jdk.make(type, "parse", object.toString());
    } else if (type == Date.class) {
      return jdk.make(type, "new", ((Date) object).getTime());
    } else if (type == UUID.class) {
      return jdk.make(type, "fromString", object.toString());
    } else if (object instanceof Charset) {
      String name = ((Charset) object).name();
      boolean isStandard = name.matches("UTF-(8|16|16BE|16LE)|US-ASCII|ISO-8859-1");
      return isStandard ? Jdk.constant(StandardCharsets.class, name.replace('-', '_')) : null;
    } else if (!(object instanceof List || object instanceof Set)
        || ((Collection<?>) object).isEmpty()) {
      return null;
    }
    List<Value> elements = elements(((Collection<?>) object).toArray(), MOST_ELEMENTS, depth);
    if (elements == null
        || elements.stream().anyMatch(it -> it.type.raw.isArray() || it instanceof NullValue)) {
      return null;
    }
    if (object instanceof Set) {
      elements.sort(Comparator.comparing(Value::toString));
    }
    Value list = jdk.list(Ty.OBJECT, null, elements);
    return object instanceof List ? list : jdk.make(Ty.of(HashSet.class, Ty.OBJECT), "new", list);
  }

  private Value array(Object array, int depth) {
    if (array instanceof byte[] && isText((byte[]) array)) {
      return bytes(jdk, (byte[]) array);
    }
    if (array instanceof char[] && ((char[]) array).length > 3) {
      Value text = byContent(new String((char[]) array), depth);
      return text == null ? null : jdk.on(text, "toCharArray");
    }
    Class<?> type = model(array.getClass());
    boolean isPrimitive = array.getClass().getComponentType().isPrimitive();
    List<Value> elements = elements(array, isPrimitive ? MOST_PRIMITIVES : MOST_ELEMENTS, depth);
    return type == null || elements == null ? null : new ArrayOf(Ty.of(type), null, elements);
  }

  private List<Value> elements(Object array, int most, int depth) {
    if (Array.getLength(array) > most) {
      return null;
    }
    List<Value> elements = new ArrayList<>();
    for (int i = 0; i < Array.getLength(array); i++) {
      Object element = Array.get(array, i);
      Value value = byContent(element, depth + 1);
      elements.add(value == null ? planned(element) : value);
    }
    return elements.contains(null) ? null : elements;
  }

  private static boolean isText(byte[] bytes) {
    boolean isText = bytes.length > 1 && bytes.length <= LONGEST_TEXT;
    for (int i = 0; isText && i < bytes.length; i++) {
      isText =
          bytes[i] >= ' ' && bytes[i] <= '~'
              || bytes[i] == '\n'
              || bytes[i] == '\r'
              || bytes[i] == '\t';
    }
    return isText;
  }

  static Value bytes(Jdk jdk, byte[] bytes) {
    if (isText(bytes)) {
      return jdk.bytes(new String(bytes, StandardCharsets.US_ASCII));
    }
    List<Value> elements = new ArrayList<>();
    for (byte element : bytes) {
      elements.add(new Literal(element));
    }
    return new ArrayOf(Ty.of(byte[].class), null, elements);
  }
}
