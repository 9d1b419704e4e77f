import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import net.sourceforge.pmd.PMDConfiguration;
import net.sourceforge.pmd.PmdAnalysis;
import net.sourceforge.pmd.lang.LanguageVersion;
import net.sourceforge.pmd.lang.java.JavaLanguageModule;
import net.sourceforge.pmd.lang.rule.Rule;
import net.sourceforge.pmd.lang.rule.RuleSet;
import net.sourceforge.pmd.lang.rule.RuleSetLoader;
import net.sourceforge.pmd.reporting.ReportStats;
import net.sourceforge.pmd.reporting.ReportStatsListener;

/**
 * Does what {@code pmd check --no-cache} does, without the jars of all other languages.
 *
 * <p>Takes a Java level, a number of threads, a list of files, a file for the report and the
 * rules, and prints how many files, violations and errors there were. With no arguments, it
 * prints each rule that PMD has.
 */
public final class RunPmd {
  private RunPmd() {}

  public static void main(String[] arguments) throws IOException {
    if (arguments.length == 0) {
      for (RuleSet category : new RuleSetLoader().getStandardRuleSets()) {
        for (Rule rule : category.getRules()) {
          System.out.println(category.getFileName() + "/" + rule.getName());
        }
      }
      return;
    }
    PMDConfiguration configuration = new PMDConfiguration();
    LanguageVersion level = JavaLanguageModule.getInstance().getVersion(arguments[0]);
    if (level != null) {
      configuration.setDefaultLanguageVersion(level);
    }
    configuration.setThreads(Integer.parseInt(arguments[1]));
    configuration.setIgnoreIncrementalAnalysis(true);
    configuration.setSourceEncoding(StandardCharsets.UTF_8);
    configuration.setReportFormat("text");
    configuration.setReportFile(Paths.get(arguments[3]));
    configuration.setRuleSets(Arrays.asList(arguments).subList(4, arguments.length));

    Path list = Paths.get(arguments[2]);
    try (PmdAnalysis pmd = PmdAnalysis.create(configuration)) {
      for (String file : new String(Files.readAllBytes(list), StandardCharsets.UTF_8).split("\0")) {
        pmd.files().addFile(Paths.get(file));
      }
      int files = pmd.files().getCollectedFiles().size();
      if (pmd.getReporter().numErrors() > 0) {
        throw new IllegalStateException("PMD could not load its rules or files");
      }
      ReportStatsListener counter = new ReportStatsListener();
      pmd.addListener(counter);
      pmd.performAnalysis();
      ReportStats counts = counter.getResult();
      System.out.println(files + " " + counts.getNumViolations() + " " + counts.getNumErrors());
    }
  }
}
