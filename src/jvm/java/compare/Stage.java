package burnish.compare;

import burnish.mocks.CallListener;
import burnish.probe.Abort;
import burnish.probe.Trace;
import burnish.values.Plan;
import burnish.values.Realm;
import burnish.values.Run;
import burnish.values.Value;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** One edition in one loader, where plans run and their outcomes are pictured. */
final class Stage {
  static final long STEPS = 100_000;

  private static final String ENDLESS = "never ending";

  final Edition edition;

  /** Whether the last run ended by itself, or else what stopped it. */
  Abort.Cause stop;

  /** Whether the last run read a clock, or anything else that varies. */
  boolean varied;

  private final Realm realm;
  private final Camera camera;
  private final Map<String, List<Field>> statics = new LinkedHashMap<>();

  Stage(Edition edition) {
    this.edition = edition;
    realm = new Realm(edition.program.freshLoader());
    camera = new Camera(edition.project);
    Thread.currentThread().setContextClassLoader(realm.loader);
    edition.stateful.forEach(this::initialise);
  }

  private void initialise(String name) {
    edition.trace.begin(Trace.NO_MUTANT, 0);
    List<Field> fields = new ArrayList<>();
    try {
      for (Field field : Class.forName(name, true, realm.loader).getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
          field.setAccessible(true);
          fields.add(field);
        }
      }
      statics.put(name, fields);
    } catch (ClassNotFoundException | Error unusable) {
      // Each run that needs the class will fail, and that is compared.
    }
  }

  /** Without a plan it only shows static state. Null if the run says nothing of the code. */
  Picture perform(Plan plan, int variant, long steps) {
    Trace trace = edition.trace;
    Thread.currentThread().setContextClassLoader(realm.loader);
    trace.budget(steps);
    trace.begin(Trace.NO_MUTANT, variant);
    Picture outcome = new Picture("an outcome");
    try {
      if (plan != null && !act(plan, outcome)) {
        outcome = null;
      } else {
        outcome.add("static state", staticState(plan == null));
      }
    } catch (Abort | StackOverflowError | OutOfMemoryError whileLooking) {
      outcome = null;
    }
    varied = trace.varying() != null;
    stop = trace.stop() == null ? null : trace.stop().why;
    if (stop == null || stop == Abort.Cause.SIZE) {
      return stop == null ? outcome : null;
    }
    return new Picture(stop == Abort.Cause.STEPS ? ENDLESS : "stopped, as " + trace.stop().getMessage());
  }

  private boolean act(Plan plan, Picture outcome) {
    Run run = new Run(plan, realm, null);
    List<Picture> calls = new ArrayList<>();
    run.notes.put(
        CallListener.class,
        (CallListener) (mock, method, arguments) -> calls.add(call(mock, method, arguments)));
    String printed = Console.during(run::perform);
    boolean isOurFault = run.thrown != null && run.thrower() == null;
    if (isOurFault || run.thrown instanceof VirtualMachineError) {
      return false;
    }
    boolean returns = run.thrown == null;
    Picture result = returns ? camera.ofResult(run.peek(plan.act)) : camera.of(run.thrown);
    edition.trace.record(false);
    outcome.add("the outcome", new Picture(returns ? "returns" : "throws").showing(result));
    outcome.add(returns ? "the result" : "the exception", result);
    outcome.add("the call sequence", sequence(calls));
    for (int i = 0; i < plan.act.parts.size(); i++) {
      Value part = plan.act.parts.get(i);
      if (run.has(part) && !part.isConstant()) {
        int number = plan.act.receiver() == null ? i + 1 : i;
        outcome.add(number == 0 ? "the receiver" : "argument " + number, camera.of(run.peek(part)));
      }
    }
    outcome.add("the printed text", edition.prints ? camera.of(printed) : Picture.UNSEEN);
    return true;
  }

  /** The arguments are pictured at once, since the code may change them later. */
  private Picture call(Class<?> mock, Method method, Object[] arguments) {
    Picture call = new Picture(mock.getSimpleName() + "." + method.getName());
    for (int i = 0; i < arguments.length; i++) {
      call.add(".arguments[" + i + "]", camera.of(arguments[i]));
    }
    return call;
  }

  private static Picture sequence(List<Picture> calls) {
    Picture sequence = new Picture(calls.size() + (calls.size() == 1 ? " call" : " calls"));
    calls.forEach(call -> sequence.add("[" + sequence.parts.size() + "]", call));
    return sequence;
  }

  private Picture staticState(boolean withConstants) {
    Picture all = new Picture("classes");
    statics.forEach(
        (name, fields) -> {
          Picture own = new Picture("fields");
          for (Field field : fields) {
            if (withConstants || !isConstant(field)) {
              own.add("." + field.getName(), camera.ofStatic(Camera.read(field, null)));
              own.types.add(field.getType().getName());
            }
          }
          all.add(" " + name, own);
        });
    return all;
  }

  private static boolean isConstant(Field field) {
    Class<?> type = field.getType();
    return Modifier.isFinal(field.getModifiers())
        && (type.isPrimitive() || type == String.class || type == Pattern.class);
  }
}
