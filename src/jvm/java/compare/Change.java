package burnish.compare;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A method that a patch changes, with its changed lines in one edition. */
final class Change {
  final String owner;
  final String method;
  final Set<Integer> lines = new HashSet<>();

  Change(Map<?, ?> json, String linesKey) {
    owner = (String) json.get("class");
    method = (String) json.get("method");
    ((List<?>) json.get(linesKey)).forEach(line -> lines.add(((Long) line).intValue()));
  }
}
