package burnish.values;

import java.util.HashMap;
import java.util.Map;

/** One execution of a plan, with the objects that it made. */
public final class Run {
  public final Plan plan;
  public final Realm realm;

  /** For choices that wait until the code asks, such as a stub's. Null in a replay. */
  public final Chooser chooser;

  /** An extension's own state for this run, under a key of its choice. */
  public final Map<Object, Object> notes = new HashMap<>();

  /** Stands for what the act threw, in checks. */
  public Throwable thrown;

  /** Whether the code found collaborators for itself, which it may keep for later tests. */
  public boolean isWiredUp;

  /** Told just before the act is called, when its receiver and arguments are there. */
  public Runnable beforeAct = () -> {};

  private final Map<Value, Object> made = new HashMap<>();
  private final Map<Value, Value> revisions = new HashMap<>();
  private volatile Call latest;
  private Call thrower;
  private boolean isActing;
  private boolean isSpoiled;

  public Run(Plan plan, Realm realm, Chooser chooser) {
    this.plan = plan;
    this.realm = realm;
    this.chooser = chooser;
  }

  /** Throws nothing: see `thrown` and `reachedAct`. */
  public void perform() {
    try {
      for (Value step : plan.steps) {
        get(step);
      }
      get(plan.act);
    } catch (Throwable failure) {
      thrown = failure;
      isSpoiled |= isActing && thrower != plan.act;
    }
  }

  /** Makes it the first time. The act's value is its result. */
  public Object get(Value value) throws Throwable {
    Object object = made.get(value);
    if (object == null && !made.containsKey(value)) {
      object = value.make(this);
      made.put(value, object);
    }
    return object;
  }

  public boolean has(Value value) {
    return made.containsKey(value);
  }

  /** Null if it has not been made. */
  public Object peek(Value value) {
    return made.get(value);
  }

  /** The call that began last. */
  public Call latest() {
    return latest;
  }

  void entering(Call call) {
    latest = call;
    if (call == plan.act) {
      beforeAct.run();
      isActing = true;
    }
  }

  void threw(Call call) {
    thrower = thrown == null ? call : thrower;
  }

  /** The call that `thrown` came out of, or null. */
  public Call thrower() {
    return thrower;
  }

  /** Whether all preparing is over, and the call under test has begun. */
  public boolean reachedAct() {
    return isActing;
  }

  /** Says that a written test would not do as this run did. */
  public void spoil() {
    isSpoiled = true;
  }

  public boolean isSpoiled() {
    return isSpoiled;
  }

  /** Records a late choice: `revised` is `old` as it should have been from the start. */
  public void revise(Value old, Value revised) {
    revisions.put(old, revised);
  }

  /** The plan that replays this run with no chooser. */
  public Plan revisedPlan() {
    return plan.revise(revisions);
  }
}
