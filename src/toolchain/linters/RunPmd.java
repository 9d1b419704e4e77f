import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.sourceforge.pmd.PMDConfiguration;
import net.sourceforge.pmd.PmdAnalysis;
import net.sourceforge.pmd.lang.LanguageVersion;
import net.sourceforge.pmd.lang.java.JavaLanguageModule;
import net.sourceforge.pmd.lang.rule.RuleSetLoader;
import net.sourceforge.pmd.util.log.PmdReporter;
import net.sourceforge.pmd.util.log.internal.MessageReporterBase;
import org.slf4j.event.Level;

/** Runs PMD, and writes no report unless the whole rule set loads. */
final class RunPmd {
  private RunPmd() {}

  /** Takes the rule set, the report, the Java release, and files of sources and of class paths. */
  public static void main(String[] arguments) throws IOException {
    PMDConfiguration configuration = new PMDConfiguration();
    configuration.setReporter(errorsOnly());
    configuration.setSourceEncoding(StandardCharsets.UTF_8);
    configuration.setIgnoreIncrementalAnalysis(true);
    configuration.setReportFormat("sarif");
    configuration.setReportFile(Path.of(arguments[1]));
    LanguageVersion release = JavaLanguageModule.getInstance().getVersion(arguments[2]);
    if (release != null) {
      configuration.setDefaultLanguageVersion(release);
    }
    List<String> classPath = entries(arguments[4]);
    if (!classPath.isEmpty()) {
      configuration.prependAuxClasspath(String.join(":", classPath));
    }
    try (PmdAnalysis pmd = PmdAnalysis.create(configuration)) {
      RuleSetLoader loader = pmd.newRuleSetLoader();
      pmd.addRuleSet(loader.loadFromResource(arguments[0]));
      for (String source : entries(arguments[3])) {
        pmd.files().addFile(Path.of(source));
      }
      pmd.performAnalysis();
    }
  }

  private static List<String> entries(String file) throws IOException {
    String text = Files.readString(Path.of(file));
    return text.isEmpty() ? List.of() : List.of(text.split("\0"));
  }

  private static PmdReporter errorsOnly() {
    return new MessageReporterBase() {
      @Override
      protected void logImpl(Level level, String message) {
        if (level == Level.ERROR) {
          System.err.println(message);
        }
      }
    };
  }
}
