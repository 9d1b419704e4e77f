package burnish.holders;

import burnish.mocks.Roles;
import burnish.values.ArrayOf;
import burnish.values.Assertion;
import burnish.values.Call;
import burnish.values.Check;
import burnish.values.Chooser;
import burnish.values.Extension;
import burnish.values.FieldRead;
import burnish.values.Generics;
import burnish.values.Plan;
import burnish.values.ReadyCase;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the cases for beans, records, enums, builders and exceptions, with no search. */
public final class Holders implements Extension {
  private static final int MOST_CONSTRUCTORS = 4;
  private static final int MOST_VALUES = 16;

  private final Scope scope;

  public Holders(Scope scope) {
    this.scope = scope;
  }

  @Override
  public List<ReadyCase> cases(Chooser chooser) {
    List<Class<?>> classes = new ArrayList<>(Arrays.asList(scope.target.getDeclaredClasses()));
    classes.sort(Comparator.comparing(Class::getName));
    classes.add(0, scope.target);
    List<ReadyCase> cases = new ArrayList<>();
    for (Class<?> type : classes) {
      if (scope.sees(type) && !Roles.isComponent(type)) {
        Bean bean = new Bean(scope, Generics.instance(type));
        String prefix = type == scope.target ? "" : Bean.property(type.getSimpleName());
        for (ReadyCase found : type.isEnum() ? constants(bean) : holder(bean, chooser)) {
          cases.add(prefix.isEmpty() ? found : found.named(prefix + Bean.capitalised(found.name)));
        }
      }
    }
    return cases;
  }

  private List<ReadyCase> holder(Bean bean, Chooser chooser) {
    List<ReadyCase> cases = new ArrayList<>();
    if (bean.getters.isEmpty()) {
      return cases;
    }
    List<Signature> given = new ArrayList<>(bean.constructors);
    given.removeIf(it -> it.parameters.isEmpty() || !onlyTakesProperties(it, bean));
    Collections.reverse(given);
    for (Signature constructor : given.subList(0, Math.min(given.size(), MOST_CONSTRUCTORS))) {
      Recipe recipe = new Recipe(constructor, Collections.emptyList(), null, new Samples(chooser));
      List<String> telling = new ArrayList<>(recipe.names);
      if (telling.size() > 3) {
        telling.removeAll(given.get(0).names);
      }
      boolean isListed = !telling.isEmpty() && telling.size() <= 3 && !telling.contains(null);
      String name =
          isListed && !cases.isEmpty() ? "keepsItsGiven" + listed(telling) : "keepsWhatItIsGiven";
      cases.add(made(name, (Call) recipe.object(), bean, recipe));
    }
    cases.addAll(set(bean, chooser));
    Samples samples = new Samples(chooser);
    Recipe whole = Builders.recipe(scope, bean, samples);
    if (whole != null) {
      cases.add(made("buildsWithWhatItIsGiven", (Call) whole.object(), bean, whole));
    } else if (!bean.constructors.isEmpty()) {
      Signature start = given.isEmpty() ? bean.constructors.get(0) : given.get(0);
      List<Signature> rest = new ArrayList<>(bean.setters.values());
      rest.removeIf(it -> start.names.contains(Bean.property(it.name())) || !isSimple(it));
      whole = new Recipe(start, rest, null, samples);
    }
    if (whole != null && whole.values.size() <= MOST_VALUES) {
      cases.addAll(new Identity(scope, bean.type, whole, samples).cases());
    }
    return cases;
  }

  /** A constructor that works with its arguments is the search's business. */
  private static boolean onlyTakesProperties(Signature constructor, Bean bean) {
    return constructor.parameters.stream()
        .allMatch(
            type -> bean.getters.values().stream().anyMatch(it -> it.result.boxed().accepts(type)));
  }

  private static boolean isSimple(Signature setter) {
    Ty type = setter.parameters.get(0);
    return type.raw.isEnum() || Scope.isJdk(type.raw) && type.arguments.isEmpty();
  }

  private static String listed(List<String> names) {
    return names.stream().map(Bean::capitalised).collect(Collectors.joining("And"));
  }

  /** Looks at the properties that were given. Where a name is no help, the type must do. */
  private static ReadyCase made(String name, Call act, Bean bean, Recipe recipe) {
    Set<Ty> unnamed = new HashSet<>();
    for (int i = 0; i < recipe.names.size(); i++) {
      if (!bean.getters.containsKey(recipe.names.get(i))) {
        unnamed.add(recipe.types.get(i));
      }
    }
    Set<String> shown = new LinkedHashSet<>(bean.getters.keySet());
    shown.removeIf(
        it -> !recipe.names.contains(it) && !unnamed.contains(bean.getters.get(it).result));
    List<Value> views = new ArrayList<>();
    shown.forEach(property -> views.add(bean.getters.get(property).call(act)));
    return ReadyCase.showing(name, new Plan(act), views);
  }

  /** Inherited properties are left to the tests of the class that declares them. */
  private List<ReadyCase> set(Bean bean, Chooser chooser) {
    List<String> own = new ArrayList<>(bean.setters.keySet());
    own.removeIf(it -> bean.setters.get(it).member.getDeclaringClass() != bean.type.raw);
    own.retainAll(bean.getters.keySet());
    List<ReadyCase> cases = new ArrayList<>();
    for (int from = 0; from < own.size(); from += MOST_VALUES) {
      List<String> some = own.subList(from, Math.min(own.size(), from + MOST_VALUES));
      Samples samples = new Samples(chooser);
      Value object =
          bean.constructors.isEmpty()
              ? chooser.plain(bean.type, null)
              : new Recipe(bean.constructors.get(0), Collections.emptyList(), null, samples)
                  .object();
      List<Call> calls = new ArrayList<>();
      List<Value> views = new ArrayList<>();
      for (String property : some) {
        Signature setter = bean.setters.get(property);
        calls.add(setter.call(object, samples.next(setter.parameters.get(0), property)));
        views.add(bean.getters.get(property).call(object));
      }
      Call last = calls.remove(calls.size() - 1);
      String name = some.size() <= 2 ? "keepsItsNew" + listed(some) : "keepsWhatIsSet";
      cases.add(ReadyCase.showing(name, new Plan(calls, last), views));
    }
    return cases;
  }

  private List<ReadyCase> constants(Bean bean) {
    List<Value> constants = new ArrayList<>();
    for (Field field : bean.type.raw.getDeclaredFields()) {
      if (field.isEnumConstant()) {
        constants.add(FieldRead.constant(field));
      }
    }
    List<ReadyCase> cases = new ArrayList<>();
    if (constants.isEmpty()) {
      return cases;
    }
    List<Value> some = constants.subList(0, Math.min(constants.size(), MOST_VALUES));
    bean.getters.forEach(
        (property, getter) -> {
          List<Value> views = some.stream().map(getter::call).collect(Collectors.toList());
          String name = "givesEachConstantIts" + Bean.capitalised(property);
          cases.add(ReadyCase.showing(name, new Plan((Call) views.get(0)), views));
        });
    for (Method method : scope.methods(bean.type.raw)) {
      boolean lists = method.getName().equals("values") && method.getParameterCount() == 0;
      if (lists && cases.isEmpty() && some.size() == constants.size()) {
        Call act = new Signature(scope, bean.type, method).call();
        Value all = new ArrayOf(act.type, null, constants);
        Check check = new Assertion(Check.Rank.PRIMARY, Assertion.Kind.EQUAL, all, act);
        cases.add(
            new ReadyCase(
                "listsItsConstantsInOrder", new Plan(act), Collections.singletonList(check)));
      }
    }
    return cases;
  }
}
