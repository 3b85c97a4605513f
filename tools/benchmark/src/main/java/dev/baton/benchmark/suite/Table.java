package dev.baton.benchmark.suite;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A table of figures in Markdown. In its heading and its rows, a bar separates the cells. */
public final class Table {
  private final List<String> lines = new ArrayList<>();

  public Table(String heading) {
    lines.add("| " + heading + " |");
    lines.add("|" + "---|".repeat(heading.split("\\|", -1).length));
  }

  public Table row(String format, Object... values) {
    lines.add("| " + String.format(Locale.ROOT, format, values) + " |");
    return this;
  }

  public void print() {
    System.out.println("\n" + String.join("\n", lines) + "\n");
  }
}
