package burnish.explore;

import burnish.probe.ClassFacts;
import burnish.probe.MethodFacts;
import burnish.values.Call;
import burnish.values.FieldRead;
import burnish.values.Generics;
import burnish.values.Plan;
import burnish.values.Pool;
import burnish.values.Run;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The calls through which tests can reach the class under test. */
final class Entries {
  /** The detour of a call that is not known to lead to a method at all. */
  static final int UNRELATED = 12;

  private static final int INHERITED = 4;
  private static final int INTERNAL = 7;
  private static final int MOST_RECEIVERS = 30;
  private static final int MOST_OBSTACLES = 5;
  private static final Pattern OF_JDK_INTERFACES =
      Pattern.compile(
          "hasNext|next|remove|iterator|size|get|apply|test|accept|compare|run|call|read|write|close");

  final List<Entry> all = new ArrayList<>();

  private final Setting setting;
  private final Scope scope;
  private final Map<Executable, Entry> byMember = new HashMap<>();
  private final Map<MethodFacts, List<MethodFacts>> callers = new HashMap<>();
  private final Map<MethodFacts, List<Entry>> leading = new HashMap<>();
  private final Set<String> hiddenClasses = new HashSet<>();

  Entries(Setting setting) {
    this.setting = setting;
    this.scope = setting.scope;
    for (ClassFacts facts : setting.focus.classes) {
      Class<?> type = scope.find(facts.name);
      if (type != null && scope.sees(type) && !facts.isGenerated()) {
        Ty owner = Generics.instance(type);
        scope.constructors(type).forEach(constructor -> add(owner, constructor));
        for (Method method : scope.methods(type)) {
          boolean isStatic = Modifier.isStatic(method.getModifiers());
          Class<?> home = method.getDeclaringClass();
          if (home == type || !isStatic && scope.isProject(home) && !scope.isTarget(home)) {
            add(isStatic ? Ty.of(type) : owner, method);
          }
        }
        scope.fields(type).stream()
            .filter(this::holdsCode)
            .forEach(it -> open(FieldRead.constant(it)));
      }
    }
  }

  /** Such as a constant that is a lambda. */
  private boolean holdsCode(Field field) {
    int constant = Modifier.STATIC | Modifier.FINAL;
    Class<?> type = field.getType();
    return (field.getModifiers() & constant) == constant
        && scope.isTarget(field.getDeclaringClass())
        && (type.isAnnotationPresent(FunctionalInterface.class)
            || type.isInterface() && scope.isProject(type))
        && scope.sees(FieldRead.constant(field).type);
  }

  private Entry add(Ty owner, Executable member) {
    MethodFacts facts = setting.facts(member);
    Signature signature = new Signature(scope, owner, member);
    if (byMember.containsKey(member)
        || !signature.isUsable
        || facts != null && facts.isGenerated()) {
      return byMember.get(member);
    }
    Pool literals =
        facts == null ? setting.dice.general : new Pool().add(setting.focus.constantsFrom(facts));
    boolean isOwn =
        scope.isTarget(member.getDeclaringClass()) && !Modifier.isAbstract(member.getModifiers());
    Entry entry = new Entry(signature, isOwn ? facts : null, literals);
    all.add(entry);
    byMember.put(member, entry);
    leading.clear();
    return entry;
  }

  /** Where a run returned an object of a private or anonymous class, opens its methods to tests. */
  void discover(Run run) {
    Object result = run.peek(run.plan.act);
    if (result == null || !scope.isTarget(result.getClass()) || !run.plan.steps.isEmpty()) {
      return;
    }
    Class<?> actual = scope.find(result.getClass().getName());
    boolean isHidden =
        actual == null || !scope.sees(actual) || !scope.isTarget(run.plan.act.type.raw);
    if (isHidden && (hiddenClasses.add(result.getClass().getName()) || setting.dice.chance(10))) {
      open(run.plan.act);
    }
  }

  private void open(Value receiver) {
    Ty type = receiver.type;
    for (Method method : scope.methods(type.raw)) {
      boolean isSure =
          !Scope.isJdk(method.getDeclaringClass())
              || OF_JDK_INTERFACES.matcher(method.getName()).matches()
                  && (!method.isDefault() || method.getDeclaringClass() == Iterator.class);
      Entry entry = isSure && !Modifier.isStatic(method.getModifiers()) ? add(type, method) : null;
      if (entry != null && entry.receivers.size() < MOST_RECEIVERS) {
        entry.receivers.add(receiver);
      }
    }
  }

  /** Null if the call is none of them. */
  Entry of(Call call) {
    return byMember.get(call.signature.member);
  }

  boolean isBanned(Plan plan) {
    for (Value value : plan.values()) {
      Entry entry = value instanceof Call ? of((Call) value) : null;
      if (entry != null && entry.isBanned()) {
        return true;
      }
    }
    return false;
  }

  /** 0 if the entry is the method, and more the further round it goes to get there. */
  int detour(Entry entry, MethodFacts method) {
    if (entry == null || entry.facts == null) {
      return INHERITED;
    }
    List<MethodFacts> above = callers.computeIfAbsent(method, setting.focus::entries);
    int place = above.indexOf(entry.facts);
    if (place < 0) {
      return UNRELATED;
    }
    if (Scope.isInternal(entry.signature.member)) {
      return entry.facts == method ? INTERNAL : INTERNAL + 1;
    }
    boolean isOpen = above.get(0) == method && Modifier.isPublic(method.access);
    return entry.facts == method ? 0 : isOpen ? 4 : Math.min(place, 2);
  }

  /** Those that may reach the method, the most direct first. */
  List<Entry> leadingTo(MethodFacts method) {
    return leading.computeIfAbsent(
        method,
        it ->
            all.stream()
                .filter(entry -> detour(entry, it) < UNRELATED)
                .sorted(Comparator.comparingInt(entry -> detour(entry, it)))
                .collect(Collectors.toList()));
  }

  /** Why methods with open goals never ran, by cause. */
  List<String> obstacles(Predicate<MethodFacts> isOpen) {
    Map<String, Set<String>> byCause = new LinkedHashMap<>();
    for (Entry entry : all) {
      boolean isBlocked = entry.successes == 0 || entry.isBanned() || entry.letdowns > 0;
      if (isBlocked && entry.trouble != null && entry.facts != null && isOpen.test(entry.facts)) {
        byCause.computeIfAbsent(entry.trouble, it -> new LinkedHashSet<>()).add(entry.toString());
      }
    }
    List<String> lines = new ArrayList<>();
    byCause.forEach(
        (cause, names) -> {
          String others = names.size() > 1 ? " and " + (names.size() - 1) + " more" : "";
          lines.add(names.iterator().next() + others + ": " + cause);
        });
    return lines.subList(0, Math.min(lines.size(), MOST_OBSTACLES));
  }
}
