package dev.baton.acceptance.soak;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.acceptance.soak.Finding.Broken;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a soak did and found, in Markdown. */
final class Report {
  private static final int FINDINGS_SHOWN = 50;

  private final String title;
  private final PrintStream progress;
  private final List<Played> waves = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();
  private Totals totals;

  /** A fault, and how many kinds were at work when it struck. */
  record Struck(Wave.Fault fault, long kinds) {
    @Override
    public String toString() {
      return fault + " (" + kinds + ")";
    }
  }

  /**
   * One wave.
   *
   * @param settling from the end of its last fault until all was at rest
   */
  record Played(
      int number, Duration at, List<Struck> faults, Duration settling, List<Vitals> vitals) {}

  /** The counts of a soak that ran to its end. */
  record Totals(
      Duration length,
      int requests,
      int writes,
      Duration longestPause,
      int repeats,
      JsonNode operations) {}

  Report(String title, PrintStream progress) {
    this.title = title;
    this.progress = progress;
  }

  void played(Played wave) {
    waves.add(wave);
    progress.println(row(wave));
  }

  void found(String when, List<Finding> more) {
    more.forEach(it -> findings.add(new Finding(it.promise(), when + ": " + it.what())));
    more.stream().limit(FINDINGS_SHOWN).forEach(it -> progress.println(when + ": " + it.what()));
  }

  void ended(Totals counts) {
    totals = counts;
    lives().forEach(life -> found("over its life", Checks.growth(life)));
  }

  boolean isClean() {
    return totals != null && findings.isEmpty();
  }

  String markdown() {
    List<String> lines = new ArrayList<>(List.of("# " + title, ""));
    lines.add(isClean() ? "Every promise held." : "**It failed.**");
    lines.addAll(List.of("", "| Broken promises | |", "|---|---|"));
    for (Broken promise : Broken.values()) {
      lines.add(
          cells(promise.title, findings.stream().filter(it -> it.promise() == promise).count()));
    }
    lines.addAll(totals == null ? List.of("", "It stopped before its last checks.") : work());
    if (!findings.isEmpty()) {
      lines.addAll(List.of("", "## The first findings", "", "````text"));
      findings.stream().limit(FINDINGS_SHOWN).forEach(it -> lines.add(it.what()));
      lines.add("````");
    }
    lines.addAll(List.of("", "## Waves", ""));
    lines.add(
        "After each fault: the kinds at work. For each process: heap in KiB, threads, files.");
    lines.addAll(
        List.of("", "| Wave | At | Faults | At rest after | Plane | Agent one | Agent two |"));
    lines.add("|---|---|---|---|---|---|---|");
    waves.forEach(wave -> lines.add(row(wave)));
    return String.join("\n", lines) + "\n";
  }

  private List<String> work() {
    List<String> lines = new ArrayList<>(List.of("", "| Work | |", "|---|---|"));
    lines.add(cells("Length", seconds(totals.length())));
    lines.add(cells("Requests", totals.requests()));
    lines.add(cells("Of those, acknowledged writes", totals.writes()));
    lines.add(cells("Longest time between two writes", seconds(totals.longestPause())));
    lines.add(cells("Commands repeated for a lost reply", totals.repeats()));
    lines.add(
        cells(
            "Lives of a process long enough to show growth",
            lives().stream().filter(it -> it.size() >= Checks.SAMPLES_FOR_A_TREND).count()));
    lines.addAll(
        tally(
            waves.stream()
                .flatMap(wave -> wave.faults().stream().map(Struck::fault))
                .map(it -> "Fault: " + it.toString().replaceFirst(" [\\d.,]+ s", ""))));
    lines.addAll(
        tally(
            totals
                .operations()
                .valueStream()
                .map(
                    it ->
                        "Operation: %s %s %s"
                            .formatted(
                                it.path("kind").asText(),
                                it.path("state").asText(),
                                it.at("/error/code").asText()))));
    return lines;
  }

  private Collection<List<Vitals>> lives() {
    return waves.stream()
        .flatMap(wave -> wave.vitals().stream())
        .collect(Collectors.groupingBy(Vitals::pid))
        .values();
  }

  private static List<String> tally(Stream<String> labels) {
    return labels
        .collect(Collectors.groupingBy(String::strip, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(it -> cells(it.getKey(), it.getValue()))
        .toList();
  }

  private static String row(Played wave) {
    return cells(
        wave.number(),
        seconds(wave.at()),
        wave.faults().stream().map(Struck::toString).collect(Collectors.joining(", ")),
        seconds(wave.settling()),
        wave.vitals().stream()
            .map(it -> it.heapKib() + ", " + it.threads() + ", " + it.files())
            .collect(Collectors.joining(" | ")));
  }

  private static String seconds(Duration time) {
    return time.toSeconds() + " s";
  }

  private static String cells(Object... values) {
    return Stream.of(values).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |"));
  }
}
