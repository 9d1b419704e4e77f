package burnish.mocks;

import burnish.shared.Json;
import burnish.values.Chooser;
import burnish.values.Literal;
import burnish.values.NullValue;
import burnish.values.Run;
import burnish.values.Script;
import burnish.values.Ty;
import burnish.values.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** How a mock answers some calls. Its parts are the answers, then the objects that it expects. */
final class Stub extends Value {
  enum Way {
    /** What Mockito does anyway. It marks a call that the search may make fail. */
    NOTHING,
    RETURNS,
    THROWS,
    ECHOES,
    ITSELF
  }

  private static final int LONGEST = 6;

  final Question question;
  final Matchers call;
  final Way way;
  final List<Value> answers;
  private final Ty result;

  Stub(Question question, Matchers call, Way way) {
    this(question, call, way, null, Collections.emptyList());
  }

  Stub(Question question, Matchers call, Way way, Ty result, List<Value> answers) {
    super(Ty.of(void.class), join(answers, call.objects()));
    this.question = question;
    this.call = call;
    this.way = way;
    this.result = result;
    this.answers = answers;
  }

  private static List<Value> join(List<Value> first, List<Value> second) {
    List<Value> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }

  @Override
  protected Object make(Run run) throws Throwable {
    for (Value part : parts) {
      if (run.get(part) == null && way == Way.THROWS && part == answers.get(0)) {
        throw new NullPointerException("nothing to throw");
      }
    }
    return null;
  }

  /** `earlier` counts the calls that it has answered. */
  Object answer(Object mock, Visit visit, int earlier, Run run) throws Throwable {
    switch (way) {
      case RETURNS:
        return run.get(answers.get(Math.min(earlier, answers.size() - 1)));
      case THROWS:
        throw (Throwable) run.get(answers.get(0));
      case ECHOES:
        return visit.arguments[question.echo];
      default:
        return way == Way.ITSELF ? mock : null;
    }
  }

  /** Whether it gives a plain value by name. A row with gaps would make a puzzling test. */
  boolean isColumn() {
    return way == Way.RETURNS
        && call.values.size() == 1
        && call.signature.name().matches("get(String|Int|Long|Double|BigDecimal)")
        && call.values.get(0) instanceof Literal;
  }

  Stub expecting(Matchers exact) {
    return new Stub(question, exact, way, result, answers);
  }

  Stub answering(List<Value> others) {
    return new Stub(question, call, way, result, others);
  }

  void writeOn(Value mock, Script script) {
    if (way == Way.NOTHING) {
      return;
    }
    List<Object> values = new ArrayList<>();
    for (Value answer : way == Way.ITSELF ? Collections.singletonList(mock) : answers) {
      values.add(script.of(answer));
    }
    Object answer =
        Json.object("kind", "returns", "values", values, "unchecked", question.isUnchecked);
    if (way == Way.THROWS) {
      answer = Json.object("kind", "throws", "value", values.get(0));
    } else if (way == Way.ECHOES) {
      answer = Json.object("kind", "echoes", "argument", question.echo);
    }
    Object written = call.write(mock, script, -1, null);
    boolean isVoid = call.signature.result.raw == void.class;
    script.add(Json.object("kind", "stub", "call", written, "is_void", isVoid, "answer", answer));
  }

  @Override
  protected Object write(Script script) {
    throw new IllegalStateException("a stub is no expression");
  }

  @Override
  protected String label() {
    return call + " " + way;
  }

  @Override
  public Value with(List<Value> others) {
    Matchers moved = call.withObjects(others.subList(answers.size(), others.size()));
    return new Stub(question, moved, way, result, others.subList(0, answers.size()));
  }

  @Override
  public Ty slot(int part) {
    return way == Way.RETURNS && part < answers.size() ? result : null;
  }

  @Override
  public String hint(int part) {
    return part < answers.size()
        ? Question.hint(call)
        : call.name(call.values.indexOf(parts.get(part)));
  }

  @Override
  public Value vary(Chooser chooser) {
    Random random = chooser.random();
    boolean isFlag = way == Way.RETURNS && result.raw == boolean.class;
    if (way == Way.RETURNS && answers.size() < LONGEST && random.nextInt(isFlag ? 2 : 6) == 0) {
      List<Value> longer = new ArrayList<>(answers);
      longer.add(random.nextInt(answers.size() + 1), chooser.any(result, Question.hint(call)));
      return answering(longer);
    }
    if (way == Way.RETURNS && !result.raw.isPrimitive() && random.nextInt(4) == 0) {
      boolean isContainer =
          result.raw.getName().matches("java\\.util\\.(Optional|List|Set|Map|Coll).*");
      return isContainer ? new Stub(question, call, Way.NOTHING) : answering(nothing());
    }
    return way == Way.THROWS ? question.likely(call, chooser) : question.another(call, chooser);
  }

  private List<Value> nothing() {
    return Collections.singletonList(new NullValue(result));
  }

  @Override
  public List<Value> simpler() {
    List<Value> simpler = new ArrayList<>();
    for (int i = answers.size() - 1; i >= 0 && answers.size() > 1; i--) {
      List<Value> shorter = new ArrayList<>(answers);
      shorter.remove(i);
      simpler.add(answering(shorter));
    }
    return simpler;
  }

  @Override
  public int weight() {
    return way == Way.NOTHING ? 1 : way == Way.THROWS ? 12 : 6;
  }
}
