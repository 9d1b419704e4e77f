package burnish.compare;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** A method that a patch changes, with its changed lines in one edition. */
final class Change {
  final String owner;
  final String method;
  final Set<Integer> lines = new HashSet<>();

  /** From its class, its name with its descriptor, and its lines, with spaces between. */
  Change(String text) {
    String[] words = text.split(" ");
    owner = words[0];
    method = words[1];
    Arrays.stream(words, 2, words.length).map(Integer::valueOf).forEach(lines::add);
  }
}
