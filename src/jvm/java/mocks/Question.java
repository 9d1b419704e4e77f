package burnish.mocks;

import burnish.holders.Bean;
import burnish.values.Chooser;
import burnish.values.Literal;
import burnish.values.NullValue;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** What a stub may answer, as far as the call and the code around it tell. */
final class Question {
  static final int NO_ECHO = -1;
  private static final Pattern STEP = Pattern.compile("next|previous|hasNext|hasMore\\w*");
  private static final Pattern DRAIN = Pattern.compile("readLine|poll|receive\\w*");

  /** The types of result that the caller can use. There are none for a void method. */
  final List<Ty> results = new ArrayList<>();

  /** What the caller is prepared for. */
  final List<Ty> failures = new ArrayList<>();

  /** The argument that it may give back. */
  int echo = NO_ECHO;

  /** Whether it may give back the mock, as a builder's methods do. */
  boolean isFluent;

  /** Whether javac would refuse our result in `thenReturn`. */
  boolean isUnchecked;

  /** The answer that lets the caller go on, mostly. */
  Stub likely(Matchers call, Chooser chooser) {
    Random random = chooser.random();
    if (!failures.isEmpty() && random.nextInt(60) == 0) {
      return failing(call, chooser);
    }
    if (results.isEmpty()) {
      return new Stub(this, call, Stub.Way.NOTHING);
    }
    if (isFluent || echo != NO_ECHO) {
      return new Stub(this, call, isFluent ? Stub.Way.ITSELF : Stub.Way.ECHOES);
    }
    return returning(call, chooser, random.nextInt(10) > 0);
  }

  Stub another(Matchers call, Chooser chooser) {
    boolean fails = !failures.isEmpty() && (results.isEmpty() || chooser.random().nextInt(3) == 0);
    if (fails || results.isEmpty() || isFluent) {
      return failures.isEmpty() ? null : failing(call, chooser);
    }
    return returning(call, chooser, chooser.random().nextBoolean());
  }

  private Stub returning(Matchers call, Chooser chooser, boolean isPlain) {
    Ty type = pick(results, chooser);
    String name = call.signature.name();
    List<Value> answers = new ArrayList<>();
    if (isCursor(call) && isPlain) {
      answers.add(new Literal(true));
    } else {
      answers.add(isPlain ? chooser.plain(type, hint(call)) : chooser.any(type, hint(call)));
    }
    if (DRAIN.matcher(name).matches() && !type.raw.isPrimitive()) {
      answers.add(new NullValue(type));
    }
    return new Stub(this, call, Stub.Way.RETURNS, type, answers);
  }

  /** Whether it asks if there is one more row or element. */
  static boolean isCursor(Matchers call) {
    return call.signature.result.raw == boolean.class
        && STEP.matcher(call.signature.name()).matches();
  }

  private Stub failing(Matchers call, Chooser chooser) {
    Ty type = pick(failures, chooser);
    Value failure = null;
    for (Constructor<?> constructor : chooser.scope().constructors(type.raw)) {
      if (Arrays.equals(constructor.getParameterTypes(), new Class<?>[] {String.class})) {
        Value message = new Literal(call.signature.name() + " failed");
        failure = new Fixed(new Signature(chooser.scope(), type, constructor).call(message));
      }
    }
    failure = failure == null ? chooser.plain(type, null) : failure;
    return new Stub(this, call, Stub.Way.THROWS, type, Collections.singletonList(failure));
  }

  /** The key that the call asks for, or its property. */
  static String hint(Matchers call) {
    Class<?> result = call.signature.result.raw;
    for (Value key : call.values) {
      boolean namesIt =
          key instanceof Literal && Scope.isJdk(result) && result.getTypeParameters().length == 0;
      if (namesIt
          && call.values.size() == 1
          && ((Literal) key).value.toString().matches("[A-Za-z]\\w*")) {
        return ((Literal) key).value.toString();
      }
    }
    String name = call.signature.name();
    return name.matches("(get|is)[A-Z].*") ? Bean.property(name) : null;
  }

  private static Ty pick(List<Ty> types, Chooser chooser) {
    return types.get(chooser.random().nextInt(types.size()));
  }
}
