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

  public List<File> files(String key) {
    List<File> files = new ArrayList<>();
    texts(key).forEach(path -> files.add(new File(path)));
    return files;
  }
}
