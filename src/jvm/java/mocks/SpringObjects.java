package burnish.mocks;

import burnish.shared.Reflect;
import burnish.values.Check;
import burnish.values.Chooser;
import burnish.values.Extension;
import burnish.values.Literal;
import burnish.values.NullValue;
import burnish.values.Prepared;
import burnish.values.Run;
import burnish.values.Scope;
import burnish.values.Signature;
import burnish.values.Ty;
import burnish.values.Value;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Real objects for the Spring types that a controller takes or a repository gives. */
public final class SpringObjects implements Extension {
  private static final String SPRING = "org.springframework.";
  private static final String ERRORS = SPRING + "validation.Errors";
  private static final String MODEL = SPRING + "ui.ExtendedModelMap";
  private static final String REDIRECT =
      SPRING + "web.servlet.mvc.support.RedirectAttributesModelMap";
  private static final int MOST_ENTRIES = 8;

  private final Scope scope;

  public SpringObjects(Scope scope) {
    this.scope = scope;
  }

  @Override
  public Value value(Ty type, String hint, Chooser chooser) {
    if (!type.raw.getName().matches("(org\\.springframework|(javax|jakarta)\\.servlet)\\..*")) {
      return null;
    }
    try {
      Value value = real(type, chooser);
      return value != null && type.accepts(value.type) ? value : null;
    } catch (ReflectiveOperationException | LinkageError notInThisVersion) {
      return null;
    }
  }

  private Value real(Ty type, Chooser chooser) throws ReflectiveOperationException {
    Random random = chooser.random();
    switch (type.raw.getSimpleName()) {
      case "Model":
        return make(MODEL);
      case "ModelMap":
        return make(type.raw.getName());
      case "RedirectAttributes":
        return make(REDIRECT);
      case "Errors":
      case "BindingResult":
        return errors(random.nextInt(4) == 0);
      case "Page":
      case "Slice":
        Value content = chooser.plain(Ty.of(List.class, type.argument(0)), "content");
        Ty page = Ty.of(load(SPRING + "data.domain.PageImpl"), type.argument(0));
        return new Signature(scope, page, page.raw.getConstructor(List.class)).call(content);
      case "Pageable":
        Class<?> request = load(SPRING + "data.domain.PageRequest");
        return method(Ty.of(request), "of", int.class, int.class)
            .call(new Literal(0), new Literal(10));
      case "ResponseEntity":
        Method ok = type.raw.getMethod("ok", Object.class);
        Map<Type, Ty> body = Collections.singletonMap(ok.getTypeParameters()[0], type.argument(0));
        return new Signature(scope, Ty.of(type.raw), ok, body)
            .call(chooser.plain(type.argument(0), "body"));
      case "HttpServletRequest":
        // Only a mock learns which parameters the code asks for.
        return random.nextBoolean() ? make(SPRING + "mock.web.MockHttpServletRequest") : null;
      case "HttpServletResponse":
      case "HttpSession":
        return make(SPRING + "mock.web.Mock" + type.raw.getSimpleName());
      default:
        return null;
    }
  }

  /** Unlike a bean's binding result, this one takes any field's name. */
  private Value errors(boolean isRejected) throws ReflectiveOperationException {
    Ty type = Ty.of(load(SPRING + "validation.MapBindingResult"));
    Ty map = Ty.of(HashMap.class, Ty.STRING, Ty.OBJECT);
    Value form = new Signature(scope, map, HashMap.class.getConstructor()).call();
    Constructor<?> constructor = type.raw.getConstructor(Map.class, String.class);
    Value errors =
        new Fixed(new Signature(scope, type, constructor).call(form, new Literal("form")));
    Value reject = method(type, "reject", String.class).call(errors, new Literal("invalid"));
    return isRejected ? Prepared.of(errors, Collections.singletonList(reject)) : errors;
  }

  @Override
  public List<Check> observe(Run run, Observer observer) {
    List<Check> checks = new ArrayList<>();
    for (Value argument : run.plan.act.arguments()) {
      try {
        for (Value view : views(argument, run)) {
          observer.describe(view, Check.Rank.EFFECT).stream().limit(2).forEach(checks::add);
        }
      } catch (Throwable notInThisVersion) {
        continue;
      }
    }
    return checks;
  }

  /** Whether a getter of one of Spring's results only repeats another, or gives defaults. */
  public static boolean isNoise(Class<?> owner, String getter) {
    return owner.getName().matches("org\\.springframework\\..*(ResponseEntity|ModelAndView)")
        && !getter.matches("getStatusCode|getBody|getViewName|getModel");
  }

  /** What a controller may have left in the argument. */
  private List<Value> views(Value value, Run run) throws Throwable {
    List<Value> views = new ArrayList<>();
    if (run.thrown != null || value instanceof NullValue || !isOurs(value.type.raw)) {
      return views;
    }
    if (Map.class.isAssignableFrom(value.type.raw)) {
      entries(value, run, views);
      if (value.type.raw.getName().equals(REDIRECT)) {
        entries(method(value.type, "getFlashAttributes").call(value), run, views);
      }
    } else if (load(ERRORS).isAssignableFrom(value.type.raw)) {
      for (Object error : (List<?>) Reflect.call(run.get(value), "getFieldErrors")) {
        Value field = new Literal(Reflect.call(error, "getField"));
        Value found = method(value.type, "getFieldError", String.class).call(value, field);
        views.add(method(found.type, "getCode").call(found));
      }
    }
    return views;
  }

  private static boolean isOurs(Class<?> type) {
    return type.getName().matches("org\\.springframework\\..*(ModelMap|BindingResult)");
  }

  private void entries(Value map, Run run, List<Value> views) throws Throwable {
    for (Object key : ((Map<?, ?>) run.get(map)).keySet()) {
      if (key instanceof String && views.size() < MOST_ENTRIES) {
        views.add(method(map.type, "get", Object.class).call(map, new Literal(key)));
      }
    }
  }

  private Value make(String name) throws ReflectiveOperationException {
    return new Signature(scope, Ty.of(load(name)), load(name).getConstructor()).call();
  }

  private Signature method(Ty owner, String name, Class<?>... parameters)
      throws NoSuchMethodException {
    return new Signature(scope, owner, owner.raw.getMethod(name, parameters));
  }

  private Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, false, scope.target.getClassLoader());
  }
}
