package dev.baton.benchmark.suite;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The page of figures. Each table of a benchmark stands between the lines {@code <!-- figures: NAME
 * -->} and {@code <!-- end -->}, in the order in which the benchmark prints them.
 */
record Page(Path file) {
  private static final Pattern TABLE = Pattern.compile("(?m)(?:^\\|.*\\n)+");

  long places(String benchmark) throws IOException {
    return place(benchmark).matcher(Files.readString(file)).results().count();
  }

  /** Replaces all of a benchmark's tables or none, so that they are always of one run. */
  void write(String benchmark, String output) throws IOException {
    List<String> tables = TABLE.matcher(output).results().map(MatchResult::group).toList();
    long places = places(benchmark);
    if (tables.isEmpty() || tables.size() != places) {
      throw new IOException(
          "it printed %d tables, but %s has %d marked `<!-- figures: %s -->`"
              .formatted(tables.size(), file, places, benchmark));
    }
    Iterator<String> next = tables.iterator();
    String page =
        place(benchmark)
            .matcher(Files.readString(file))
            .replaceAll(
                old ->
                    "$1"
                        + Matcher.quoteReplacement(next.next().replace("\n", old.group(2)))
                        + "$3");
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    Files.move(Files.writeString(draft, page), file, ATOMIC_MOVE);
  }

  /** Only a table may stand between the markers, so that a lost one cannot cost any prose. */
  private static Pattern place(String benchmark) {
    return Pattern.compile(
        "(<!-- figures: "
            + Pattern.quote(benchmark)
            + " -->(\\r?\\n))(?:\\|.*\\r?\\n)*(<!-- end -->)");
  }
}
