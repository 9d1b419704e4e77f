package burnish.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A value as plain text and parts, so that values of two loaders can be compared. */
final class Picture {
  /** What was not looked into. It differs from nothing. */
  static final Picture UNSEEN = new Picture("…");

  /** What can't be looked into, such as a lambda or most of the JDK's objects. */
  static final Picture OPAQUE = new Picture("an object");

  private static final int SHOWN_PARTS = 6;

  final String text;

  /** Each as it follows its owner in an expression, such as {@code .total} or {@code [2]}. */
  final List<String> names = new ArrayList<>(0);

  final List<Picture> parts = new ArrayList<>(0);

  /** Of an object's fields, which a patch may add, drop, rename or retype. Else empty. */
  final List<String> types = new ArrayList<>(0);

  private Picture detail;

  Picture(String text) {
    this.text = text;
  }

  Picture add(String name, Picture part) {
    names.add(name);
    parts.add(part);
    return this;
  }

  /** Null if it has none of that name. */
  Picture part(String name) {
    return names.contains(name) ? parts.get(names.indexOf(name)) : null;
  }

  /** It is shown after the text, but not compared. */
  Picture showing(Picture more) {
    detail = more;
    return this;
  }

  /** Tells of each outermost place where the two differ. */
  void differences(Picture other, String path, Consumer<Difference> found) {
    if (this == UNSEEN || other == UNSEEN) {
      return;
    }
    if (!text.equals(other.text)) {
      found.accept(new Difference(path, shown(2), other.shown(2)));
      return;
    }
    for (int i = 0; i < parts.size(); i++) {
      int twin = twin(i, other);
      if (twin >= 0 && !parts.get(i).isPlainly(other.parts.get(twin))) {
        parts.get(i).differences(other.parts.get(twin), path + names.get(i), found);
      }
    }
  }

  private boolean isPlainly(Picture other) {
    return parts.isEmpty() && text.equals(other.text);
  }

  /** A field that is gone is the same as a new one of its type in its place. */
  private int twin(int index, Picture other) {
    boolean isThere = index < other.parts.size();
    int twin =
        isThere && other.names.get(index).equals(names.get(index))
            ? index
            : other.names.indexOf(names.get(index));
    if (types.isEmpty() || other.types.isEmpty()) {
      return twin;
    }
    if (twin < 0 && isThere && !names.contains(other.names.get(index))) {
      twin = index;
    }
    return twin >= 0 && types.get(index).equals(other.types.get(twin)) ? twin : -1;
  }

  String shown(int depth) {
    if (detail != null) {
      return text + " " + detail.shown(1);
    }
    if (parts.isEmpty() || depth == 0) {
      return text;
    }
    List<String> shown = new ArrayList<>();
    for (int i = 0; i < Math.min(parts.size(), SHOWN_PARTS); i++) {
      String name = types.isEmpty() ? "" : names.get(i).substring(1) + "=";
      shown.add(name + parts.get(i).shown(depth - 1));
    }
    return text + " {" + String.join(", ", shown) + (parts.size() > SHOWN_PARTS ? ", …}" : "}");
  }
}
