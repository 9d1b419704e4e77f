package burnish.compare;

import burnish.probe.Abort;
import burnish.probe.Trace;
import burnish.values.CallListener;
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
  static final String RESULT = "the result";
  static final String CALLS = "the call sequence";
  static final String PRINTED = "the printed text";
  static final String WAY_OF_ENDING = "the outcome";

  private static final String OUTCOME = "an outcome";
  private static final String ENDLESS = "never ending";

  final Edition edition;

  /** Whether a guard, or a lack of stack or memory, ended the last run. */
  boolean wasStopped;

  /** Whether the last run gave an object that no picture can look into. */
  boolean gaveOpaque;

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
      edition.loadsWhole &= edition.trace.stop() == null;
    } catch (ClassNotFoundException | Error unusable) {
      // Each run that needs the class will fail, and that is compared.
      edition.loadsWhole = false;
    }
  }

  /** Without a plan it only shows static state. Null if the run says nothing of the code. */
  Picture perform(Plan plan, long steps) {
    Trace trace = edition.trace;
    Thread.currentThread().setContextClassLoader(realm.loader);
    trace.budget(steps);
    trace.begin(Trace.NO_MUTANT, 0);
    wasStopped = false;
    gaveOpaque = false;
    Picture outcome;
    try {
      outcome = plan == null ? new Picture(OUTCOME) : act(plan);
      if (outcome != null && !wasStopped) {
        outcome.add("static state", staticState(plan == null));
      }
    } catch (Abort | StackOverflowError | OutOfMemoryError whileLooking) {
      outcome = null;
    }
    varied = trace.varying() != null;
    Abort stop = trace.stop();
    if (stop == null) {
      return outcome;
    }
    wasStopped = true;
    return new Picture(
        stop.why == Abort.Cause.STEPS ? ENDLESS : "stopped, as " + stop.getMessage());
  }

  private Picture act(Plan plan) {
    Run run = new Run(plan, realm, null);
    List<Picture> calls = new ArrayList<>();
    CallListener listener =
        (type, rank, method, arguments) -> calls.add(call(type, rank, method, arguments));
    run.notes.put(CallListener.class, listener);
    String printed = Console.during(run::perform);
    if (run.thrown != null && run.thrower() == null) {
      return null;
    }
    if (run.thrown instanceof VirtualMachineError) {
      wasStopped = true;
      return new Picture("running out of stack or memory");
    }
    boolean returns = run.thrown == null;
    Picture result = returns ? camera.ofResult(run.peek(plan.act)) : camera.of(run.thrown);
    gaveOpaque = result == Picture.OPAQUE;
    edition.trace.record(false);
    Picture outcome = new Picture(OUTCOME);
    outcome.add(WAY_OF_ENDING, new Picture(returns ? "returns" : "throws").showing(result));
    outcome.add(returns ? RESULT : "the exception", result);
    outcome.add(CALLS, sequence(calls));
    for (int i = 0; i < plan.act.parts.size(); i++) {
      Value part = plan.act.parts.get(i);
      if (run.has(part) && !part.isConstant()) {
        int number = plan.act.receiver() == null ? i + 1 : i;
        outcome.add(number == 0 ? "the receiver" : "argument " + number, camera.of(run.peek(part)));
      }
    }
    List<Object> made = new ArrayList<>();
    plan.values().forEach(value -> made.add(run.peek(value)));
    outcome.add("the written text", camera.of(Streams.written(made)));
    outcome.add(PRINTED, edition.prints ? camera.of(printed) : Picture.UNSEEN);
    return outcome;
  }

  /** The arguments are pictured at once, since the code may change them later. */
  private Picture call(Class<?> type, long rank, Method method, Object[] arguments) {
    String which = rank == 0 ? "" : "#" + (rank + 1);
    Picture call = new Picture(type.getSimpleName() + which + "." + method.getName());
    for (int i = 0; i < arguments.length; i++) {
      call.add(".arguments[" + i + "]", camera.of(arguments[i]));
    }
    return call;
  }

  static Picture sequence(List<Picture> calls) {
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
