package burnish.mocks;

import burnish.probe.Program;
import burnish.values.ClassLiteral;
import burnish.values.Generics;
import burnish.values.Literal;
import burnish.values.Run;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes up a stub at the moment when the code first needs it. */
final class Improviser {
  private static final int TRIES = 3;

  private final Scope scope;
  private final Program program;
  private Executable act;

  Improviser(Scope scope, Program program) {
    this.scope = scope;
    this.program = program;
  }

  /** The method under test while a stub's values are being chosen, and otherwise null. */
  Executable act() {
    return act;
  }

  /** Null if it has none to offer. `sibling` is another stub of the same method, or null. */
  Stub stub(MockValue mock, Visit visit, Stub sibling, Run run) throws Throwable {
    if (act != null) {
      return null;
    }
    Caller caller = new Caller(program);
    List<Value> keys = keys(visit, sibling, caller, run);
    if (keys == null) {
      return null;
    }
    Map<Type, Ty> chosen = chosenByClass(visit.method, keys);
    Matchers call = new Matchers(new Signature(scope, mock.type, visit.method, chosen), keys);
    if (!call.signature.parameters.stream().allMatch(scope::sees)) {
      return null;
    }
    Question question = question(mock, call, chosen, caller, run);
    if (question.results.isEmpty() && question.failures.isEmpty()) {
      return null;
    }
    act = run.plan.act.signature.member;
    try {
      return firstThatCanBeMade(question, call, run);
    } finally {
      act = null;
    }
  }

  private static Stub firstThatCanBeMade(Question question, Matchers call, Run run)
      throws Throwable {
    for (int i = 0; i < TRIES; i++) {
      Stub stub = question.likely(call, run.chooser);
      try {
        run.get(stub);
        return stub;
      } catch (Exception refusedItsArguments) {
        continue;
      }
    }
    return null;
  }

  /**
   * The arguments that say what is asked for: classes, and the code's own strings, such as a
   * column's name. All stubs of a method have theirs in the same places, so that none overlap.
   */
  private List<Value> keys(Visit visit, Stub sibling, Caller caller, Run run) {
    List<Value> keys = new ArrayList<>();
    boolean follows = sibling != null && sibling.call.values.size() == visit.arguments.length;
    if (sibling != null && !follows) {
      return null;
    }
    for (Object argument : visit.arguments) {
      boolean isKey =
          follows
              ? sibling.call.values.get(keys.size()) != null
              : argument instanceof Class || isOwnText(argument, visit, caller, run);
      Value key = isKey ? constant(argument) : null;
      if (isKey && key == null) {
        return null;
      }
      keys.add(key);
    }
    return keys;
  }

  private static boolean isOwnText(Object argument, Visit visit, Caller caller, Run run) {
    // A statement and a result set for each piece of SQL would make a test run to pages.
    boolean isSql =
        visit.method.getDeclaringClass().getName().matches("java\\.sql\\.(Connection|Statement)");
    return visit.method.getReturnType() != void.class
        && !isSql
        && argument instanceof String
        && !argument.equals("")
        && caller.strings.contains(argument)
        && run.plan.act.arguments().stream().noneMatch(it -> run.peek(it) == argument);
  }

  private Value constant(Object argument) {
    if (argument instanceof Class) {
      Class<?> model = scope.find(((Class<?>) argument).getName());
      return model != null && scope.sees(model) ? new ClassLiteral(model) : null;
    }
    return Literal.fits(argument) ? new Literal(argument) : null;
  }

  /** As in `<T> T find(Class<T> type)`. */
  private static Map<Type, Ty> chosenByClass(Method method, List<Value> keys) {
    Map<Type, Ty> chosen = new HashMap<>();
    Type[] parameters = method.getGenericParameterTypes();
    for (int i = 0; i < Math.min(parameters.length, keys.size()); i++) {
      if (keys.get(i) instanceof ClassLiteral) {
        Generics.infer(parameters[i], keys.get(i).type, chosen);
      }
    }
    chosen.keySet().retainAll(Arrays.asList(method.getTypeParameters()));
    return chosen;
  }

  private Question question(
      Value mock, Matchers call, Map<Type, Ty> chosen, Caller caller, Run run) {
    Method method = (Method) call.signature.member;
    Question question = new Question();
    caller.caught.forEach(name -> addFailures(question.failures, method, scope.find(name)));
    Ty result = call.signature.result;
    if (result.raw == void.class || !method.getReturnType().isAssignableFrom(result.raw)) {
      return question;
    }
    Type returned = method.getGenericReturnType();
    List<TypeVariable<?>> open = new ArrayList<>(Arrays.asList(method.getTypeParameters()));
    open.removeIf(it -> chosen.containsKey(it) || !Generics.mentions(returned, it::equals));
    question.isUnchecked = !open.isEmpty() || result.arguments.stream().anyMatch(Ty::isWildcard);
    question.isFluent = result.raw == mock.type.raw && !method.getName().matches("get.*|next.*");
    boolean stores = method.getName().matches("(save|store|merge|insert|update|persist).*");
    if (stores || open.contains(returned)) {
      int echo = Arrays.asList(method.getGenericParameterTypes()).indexOf(returned);
      question.echo = result.unboxed().raw.isPrimitive() ? Question.NO_ECHO : echo;
    }
    for (Ty guess : guesses(caller, run)) {
      Ty narrowed = narrow(mock, call, open, guess);
      if (narrowed != null && !question.results.contains(narrowed)) {
        question.results.add(narrowed);
      }
    }
    if (question.results.isEmpty()) {
      Map<Type, Ty> bound = mock.type.bindings();
      bound.putAll(chosen);
      open.forEach(it -> bound.put(it, Ty.of(it.getBounds()[0], mock.type.bindings())));
      question.results.add(open.isEmpty() ? result : scope.nameable(Ty.of(returned, bound)));
    }
    return question;
  }

  /** Where a method promises only an Object, the caller's casts and result tell what it expects. */
  private List<Ty> guesses(Caller caller, Run run) {
    List<Ty> guesses = new ArrayList<>();
    for (String name : caller.constants.types) {
      Class<?> type = scope.find(name);
      if (type != null && scope.sees(type) && !type.isArray()) {
        guesses.add(Generics.instance(type));
      }
    }
    Ty outcome = run.plan.act.type;
    if (!outcome.arguments.isEmpty()) {
      guesses.add(outcome.argument(outcome.arguments.size() - 1));
    }
    return guesses;
  }

  /** Null if the guess says nothing of this method's result. */
  private Ty narrow(Value mock, Matchers call, List<TypeVariable<?>> open, Ty guess) {
    Ty result = call.signature.result;
    if (open.size() == 1) {
      Map<Type, Ty> bound = mock.type.bindings();
      boolean fits = Ty.of(open.get(0).getBounds()[0], bound).accepts(guess);
      bound.put(open.get(0), guess);
      return fits ? Ty.of(((Method) call.signature.member).getGenericReturnType(), bound) : null;
    }
    if (result.isRaw() && Iterable.class.isAssignableFrom(result.raw)) {
      boolean isElement = !Iterable.class.isAssignableFrom(guess.raw);
      return isElement && result.raw.getTypeParameters().length == 1
          ? Ty.of(result.raw, guess)
          : null;
    }
    return result.raw == Object.class ? guess : null;
  }

  /** Mockito refuses to throw a checked exception that the method doesn't declare. */
  private void addFailures(List<Ty> failures, Method method, Class<?> caught) {
    if (caught == null || caught == Throwable.class) {
      return;
    }
    List<Class<?>> found = new ArrayList<>();
    for (Class<?> declared : method.getExceptionTypes()) {
      if (caught.isAssignableFrom(declared) || declared.isAssignableFrom(caught)) {
        found.add(caught.isAssignableFrom(declared) ? declared : caught);
      }
    }
    if (caught == RuntimeException.class || caught == Exception.class && found.isEmpty()) {
      found.add(IllegalStateException.class);
    } else if (RuntimeException.class.isAssignableFrom(caught)) {
      found.add(caught);
    }
    found.stream()
        .filter(scope::sees)
        .map(Ty::of)
        .filter(it -> !failures.contains(it))
        .forEach(failures::add);
  }
}
