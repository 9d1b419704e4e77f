import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.sourceforge.pmd.PMDConfiguration;
import net.sourceforge.pmd.PmdAnalysis;
import net.sourceforge.pmd.lang.LanguageVersion;
import net.sourceforge.pmd.lang.java.JavaLanguageModule;
import net.sourceforge.pmd.lang.rule.Rule;
import net.sourceforge.pmd.lang.rule.RuleSet;
import net.sourceforge.pmd.lang.rule.RuleSetLoader;
import net.sourceforge.pmd.reporting.ReportStats;
import net.sourceforge.pmd.reporting.ReportStatsListener;
import net.sourceforge.pmd.util.log.PmdReporter;
import net.sourceforge.pmd.util.log.internal.MessageReporterBase;
import org.slf4j.event.Level;

/**
 * Does what {@code pmd check --no-cache} does, without the jars of all other languages. It writes
 * no report unless every rule loads.
 *
 * <p>Takes the report's format and file, the Java release, a number of threads, a file that lists
 * the sources, one that lists the class path, and the rules. It prints how many files, violations
 * and errors there were. With no arguments, it prints each rule that PMD has.
 */
final class RunPmd {
  private RunPmd() {}

  public static void main(String[] arguments) throws IOException {
    if (arguments.length == 0) {
      listRules();
      return;
    }
    try (PmdAnalysis pmd = PmdAnalysis.create(configuration(arguments))) {
      RuleSetLoader loader = pmd.newRuleSetLoader();
      for (String rules : Arrays.asList(arguments).subList(6, arguments.length)) {
        pmd.addRuleSet(loader.loadFromResource(rules));
      }
      for (String source : entries(arguments[4])) {
        pmd.files().addFile(Paths.get(source));
      }
      int files = pmd.files().getCollectedFiles().size();
      ReportStatsListener counter = new ReportStatsListener();
      pmd.addListener(counter);
      pmd.performAnalysis();
      ReportStats counts = counter.getResult();
      System.out.println(files + " " + counts.getNumViolations() + " " + counts.getNumErrors());
    }
  }

  private static void listRules() {
    for (RuleSet category : new RuleSetLoader().getStandardRuleSets()) {
      for (Rule rule : category.getRules()) {
        System.out.println(category.getFileName() + "/" + rule.getName());
      }
    }
  }

  private static PMDConfiguration configuration(String[] arguments) throws IOException {
    PMDConfiguration configuration = new PMDConfiguration();
    configuration.setReporter(errorsOnly());
    configuration.setSourceEncoding(StandardCharsets.UTF_8);
    configuration.setIgnoreIncrementalAnalysis(true);
    configuration.setReportFormat(arguments[0]);
    configuration.setReportFile(Paths.get(arguments[1]));
    LanguageVersion release = JavaLanguageModule.getInstance().getVersion(arguments[2]);
    if (release != null) {
      configuration.setDefaultLanguageVersion(release);
    }
    configuration.setThreads(Integer.parseInt(arguments[3]));
    List<String> classPath = entries(arguments[5]);
    if (!classPath.isEmpty()) {
      configuration.prependAuxClasspath(String.join(":", classPath));
    }
    return configuration;
  }

  private static List<String> entries(String file) throws IOException {
    String text = new String(Files.readAllBytes(Paths.get(file)), StandardCharsets.UTF_8);
    return text.isEmpty() ? Collections.emptyList() : Arrays.asList(text.split("\0"));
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
