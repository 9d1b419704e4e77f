package burnish.compare;

import burnish.values.Plan;
import burnish.values.Scope;
import burnish.values.Script;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Shows a plan in one line of text that reads like Java. */
final class Listing {
  private final Map<Object, String> names = new HashMap<>();
  private final List<String> statements = new ArrayList<>();

  private Listing() {}

  /** {@code fixture} gives the JSON of the subject and its mocks. */
  static String of(Plan plan, Scope scope, Supplier<Object> fixture) {
    Map<String, Object> json = new Script(scope).write(plan, null, Collections.emptyList());
    Listing listing = new Listing();
    if (Boolean.TRUE.equals(json.get("uses_fixture"))) {
      Map<?, ?> wiring = (Map<?, ?>) fixture.get();
      ((List<?>) wiring.get("mocks")).forEach(listing::declare);
      listing.let(wiring.get("subject"), wiring.get("value"));
    }
    ((List<?>) json.get("arrange")).forEach(it -> listing.statement((Map<?, ?>) it));
    listing.statements.add(listing.text(((Map<?, ?>) json.get("act")).get("value")));
    return String.join("; ", listing.statements);
  }

  private void statement(Map<?, ?> json) {
    Object kind = json.get("kind");
    if (kind.equals("let")) {
      let(json.get("variable"), json.get("value"));
    } else if (kind.equals("assign")) {
      statements.add(text(json.get("target")) + " = " + text(json.get("value")));
    } else if (kind.equals("stub")) {
      statements.add(
          "when(" + text(json.get("call")) + ")." + answer((Map<?, ?>) json.get("answer")));
    } else {
      statements.add(text(json.get("value")));
    }
  }

  private String answer(Map<?, ?> json) {
    if (json.get("kind").equals("returns")) {
      return "thenReturn(" + list(json.get("values")) + ")";
    }
    return json.get("kind").equals("throws")
        ? "thenThrow(" + text(json.get("value")) + ")"
        : "then(returnsArgAt(" + json.get("argument") + "))";
  }

  private void let(Object variable, Object value) {
    String text = text(value);
    statements.add(declare(variable) + " = " + text);
  }

  private String declare(Object json) {
    Map<?, ?> variable = (Map<?, ?>) json;
    String type = simple(variable.get("type")).replaceAll("\\W.*", "");
    Object hint = variable.get("hint");
    String base =
        hint != null ? hint.toString() : Character.toLowerCase(type.charAt(0)) + type.substring(1);
    String name = base;
    for (int number = 2; names.containsValue(name); number++) {
      name = base + number;
    }
    names.put(variable.get("id"), name);
    return name;
  }

  private String text(Object expression) {
    Map<?, ?> json = (Map<?, ?>) expression;
    String type = simple(json.get("type"));
    switch (String.valueOf(json.get("kind"))) {
      case "literal":
        return literal(type, json.get("value").toString());
      case "variable":
        return names.get(json.get("id"));
      case "class":
        return type + ".class";
      case "static_field":
        return simple(json.get("owner")) + "." + json.get("name");
      case "field":
        return text(json.get("target")) + "." + json.get("name");
      case "new":
        return "new " + type + "(" + list(json.get("arguments")) + ")";
      case "static_call":
        return simple(json.get("owner")) + "." + call(json);
      case "call":
        return text(json.get("target")) + "." + call(json);
      case "array":
        return "new " + type + "[] {" + list(json.get("elements")) + "}";
      case "blank_array":
        return "new " + type + "[" + json.get("length") + "]";
      case "index":
        return text(json.get("target")) + "[" + json.get("index") + "]";
      case "cast":
        return "(" + type + ") " + text(json.get("value"));
      case "lambda":
        return lambda(json);
      case "mock":
        return "mock(" + type + ".class)";
      case "any":
        return "any()";
      default:
        return "null";
    }
  }

  private String call(Map<?, ?> json) {
    return json.get("method") + "(" + list(json.get("arguments")) + ")";
  }

  private String lambda(Map<?, ?> json) {
    String parameters =
        ((List<?>) json.get("parameters"))
            .stream().map(this::declare).collect(Collectors.joining(", "));
    return "(" + parameters + ") -> " + (json.get("body") == null ? "{}" : text(json.get("body")));
  }

  private String list(Object expressions) {
    return ((List<?>) expressions).stream().map(this::text).collect(Collectors.joining(", "));
  }

  private static String literal(String type, String value) {
    if (type.equals("String")) {
      return PlainText.quoted(value, '"');
    }
    if (type.equals("char")) {
      return PlainText.quoted(String.valueOf((char) Integer.parseInt(value)), '\'');
    }
    return value + (type.equals("long") ? "L" : type.equals("float") ? "f" : "");
  }

  private static String simple(Object type) {
    return String.valueOf(type).replaceAll("\\w+\\.", "").replace('$', '.');
  }
}
