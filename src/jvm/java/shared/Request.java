package burnish.shared;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One line from Burnish. */
public final class Request {
  private final Map<?, ?> fields;

  Request(String line) {
    fields = (Map<?, ?>) Json.parse(line);
  }

  /** Null if it is absent. */
  public String text(String key) {
    return (String) fields.get(key);
  }

  public boolean flag(String key) {
    return Boolean.TRUE.equals(fields.get(key));
  }

  public List<String> texts(String key) {
    List<String> texts = new ArrayList<>();
    ((List<?>) fields.get(key)).forEach(text -> texts.add((String) text));
    return texts;
  }

  public long number(String key) {
    return (Long) fields.get(key);
  }

  public List<Long> numbers(String key) {
    List<Long> numbers = new ArrayList<>();
    ((List<?>) fields.get(key)).forEach(number -> numbers.add((Long) number));
    return numbers;
  }

  public List<Map<?, ?>> objects(String key) {
    List<Map<?, ?>> objects = new ArrayList<>();
    ((List<?>) fields.get(key)).forEach(object -> objects.add((Map<?, ?>) object));
    return objects;
  }

  public List<File> files(String key) {
    List<File> files = new ArrayList<>();
    texts(key).forEach(path -> files.add(new File(path)));
    return files;
  }
}
