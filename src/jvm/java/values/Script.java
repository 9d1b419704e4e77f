package burnish.values;

import burnish.shared.Json;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes one plan and its checks as a case's JSON, and decides which values get variables. */
public final class Script {
  /** Lower numbers are left to the fixture. */
  public static final int FIRST_ID = 1000;

  private static final int HEAVIEST_INLINE = 14;
  private static final Map<Class<?>, Class<?>> INTERFACES = new HashMap<>();

  static {
    INTERFACES.put(ArrayList.class, List.class);
    INTERFACES.put(LinkedHashSet.class, Set.class);
    INTERFACES.put(LinkedHashMap.class, Map.class);
  }

  public final Scope scope;
  public boolean usesFixture;

  private final Map<Value, Integer> uses = new HashMap<>();
  private final Map<Value, String> hints = new HashMap<>();
  private final Map<Value, Object> names = new HashMap<>();

  /** Those whose variable needs their own class as its type. */
  private final Set<Value> exact = new HashSet<>();

  private final Set<Value> performed = new HashSet<>();
  private List<Object> statements = new ArrayList<>();
  private Call act;
  private Ty outcomeType;
  private Map<String, Object> outcome;
  private int nextId = FIRST_ID;

  public Script(Scope scope) {
    this.scope = scope;
  }

  /** All of a case but its generator, name and kills. `thrown` is null if the act returns. */
  public Map<String, Object> write(Plan plan, Ty thrown, List<Check> checks) {
    act = plan.act;
    outcomeType = thrown == null ? act.type : thrown;
    plan.steps.forEach(this::count);
    count(act);
    checks.forEach(check -> check.uses.forEach(this::count));
    List<Object> arrange = statements;
    plan.steps.forEach(this::perform);
    for (Value part : act.parts) {
      // What may throw stays out of the lambda that expects the exception.
      boolean isSpread = part instanceof ArrayOf && act.signature.member.isVarArgs();
      boolean isBulky = heft(part) > (thrown == null ? HEAVIEST_INLINE : HEAVIEST_INLINE / 2);
      if (!part.isConstant() && (part == act.receiver() || isBulky && !isSpread)) {
        named(part);
      } else if (!(part instanceof ArrayOf) && (isShared(part) || part instanceof Prepared)) {
        of(part);
      }
    }
    Object call = act.write(this);
    prepareFor(checks);
    statements = new ArrayList<>();
    checks.forEach(check -> add(check.write(this)));
    Object acting =
        Json.object(
            "value", call, "parameters", act.signature.names, "result", outcome, "throws", thrown);
    return Json.object(
        "uses_fixture", usesFixture, "arrange", arrange, "act", acting, "checks", statements);
  }

  /** Only arranging has room for setters, as of the twin whose hash code is expected. */
  private void prepareFor(List<Check> checks) {
    Set<Value> used = new LinkedHashSet<>();
    checks.forEach(check -> check.uses.forEach(value -> Plan.collect(value, used)));
    for (Value value : used) {
      Set<Value> inner = new HashSet<>();
      Plan.collect(value, inner);
      if (value instanceof Prepared && !inner.contains(act)) {
        named(value);
      }
    }
  }

  private void count(Value value) {
    if (uses.merge(value, 1, Integer::sum) == 1) {
      for (int i = 0; i < value.parts.size(); i++) {
        Value part = value.parts.get(i);
        if (value.hint(i) != null) {
          hints.putIfAbsent(Prepared.core(part), value.hint(i));
        }
        boolean isOwnCall =
            i == 0 && value instanceof Call && ((Call) value).signature.hasReceiver();
        Ty slot = value.slot(i);
        if (!isOwnCall
            && !(value instanceof Prepared)
            && (slot == null || !slot.accepts(general(part.type)))) {
          exact.add(Prepared.core(part));
        }
        count(part);
      }
    }
  }

  /** The interface by which a person would declare one of the usual collections. */
  private static Ty general(Ty type) {
    Class<?> parent = INTERFACES.get(type.raw);
    return parent == null ? type : type.as(parent);
  }

  private int heft(Value value) {
    return names.containsKey(value)
        ? 1
        : value.weight() + value.parts.stream().mapToInt(this::heft).sum();
  }

  boolean isShared(Value value) {
    return uses.getOrDefault(value, 0) > 1 && !value.isConstant();
  }

  /** Its expression, which is a variable if it has or needs one. */
  public Object of(Value value) {
    boolean hasName = value == act || names.containsKey(value) || value instanceof Prepared;
    return hasName || value.needsName() || isShared(value) ? named(value) : value.write(this);
  }

  /** The same before a dot, where javac infers no type. */
  public Object target(Value value) {
    boolean isLoose = value instanceof Call && ((Call) value).isInferred();
    return isLoose || value instanceof Lambda || value instanceof NullValue
        ? named(value)
        : of(value);
  }

  /** Its variable, which is declared now if it is new. */
  public Object named(Value value) {
    if (value == act) {
      return outcome();
    }
    if (!names.containsKey(value)) {
      Object json = value.write(this);
      boolean isNew =
          value instanceof Call && ((Call) value).signature.member instanceof Constructor;
      if (!"variable".equals(((Map<?, ?>) json).get("kind"))) {
        Map<String, Object> variable =
            variable(
                isNew && !exact.contains(value) ? general(value.type) : value.type,
                hints.get(value));
        add(Json.object("kind", "let", "variable", variable, "value", json));
        json = use(variable);
      }
      names.put(value, json);
      value.writeAfter(this);
    }
    return names.get(value);
  }

  /** Writes it as a statement, unless it has been written. */
  public void perform(Value step) {
    if (!performed.add(step)) {
      return;
    }
    if (step instanceof Assignment) {
      add(step.write(this));
    } else if (step instanceof Call && (!isShared(step) || step.type.raw == void.class)) {
      add(Json.object("kind", "do", "value", step.write(this)));
    } else {
      named(step);
    }
  }

  /** Adds a statement, or a check once the act is written. */
  public void add(Object json) {
    statements.add(json);
  }

  /** A new variable, which the caller declares. */
  public Map<String, Object> variable(Ty type, String hint) {
    return Json.object("id", nextId++, "type", type, "hint", hint);
  }

  /** Makes `json` the expression of the value from here on, as for a captured argument. */
  public void bind(Value value, Object json) {
    names.put(value, json);
  }

  public static Object use(Map<String, Object> variable) {
    return Json.object("kind", "variable", "id", variable.get("id"));
  }

  Object outcome() {
    if (outcome == null) {
      outcome = variable(outcomeType, null);
    }
    return use(outcome);
  }
}
