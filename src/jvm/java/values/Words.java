package burnish.values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Ordinary values that suit a parameter's name. */
public final class Words {
  static final List<String> PLAIN =
      Arrays.asList("alpha", "beta", "gamma", "delta", "omega", "sigma");

  private static final Pattern EMPTY_NAME = Pattern.compile("str(ing)?\\d?|arg\\d+|obj(ect)?");
  private static final Pattern OFFSET =
      Pattern.compile("(?i).*(off|offset|pos|start|from|index|idx)");
  private static final String[][] BY_ENDING = {
    {"email|mail", "ada@example.com"},
    {"url|uri|link", "https://example.com/a"},
    {"phone|telephone", "5550100123"},
    {"firstname", "Ada"},
    {"lastname|surname", "Lovelace"},
    {"charset|charsetname|encoding", "UTF-8"},
    {"algorithm|algorithmname", "SHA-256"},
    {"currency|currencycode", "EUR"},
    {"country|countrycode", "US"},
    {"date", "2024-03-15"},
    {"classname", "java.lang.String"},
  };

  private Words() {}

  /** Null if the name says nothing. */
  public static String text(String hint) {
    if (hint == null || hint.length() < 3 || EMPTY_NAME.matcher(hint).matches()) {
      return null;
    }
    String lower = hint.toLowerCase(Locale.ROOT);
    for (String[] row : BY_ENDING) {
      if (Arrays.stream(row[0].split("\\|")).anyMatch(lower::endsWith)) {
        return row[1];
      }
    }
    return hint;
  }

  /** Those to try for a string, the best first. */
  public static List<String> texts(String hint) {
    List<String> texts = new ArrayList<>(PLAIN);
    String own = text(hint);
    if (own != null) {
      texts.add(0, own);
    }
    return texts;
  }

  public static boolean isOffset(String hint) {
    return hint != null && OFFSET.matcher(hint).matches();
  }
}
