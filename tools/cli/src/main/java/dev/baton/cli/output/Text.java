package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Durations;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Builds lines and aligned tables for people. */
public final class Text {
  private final List<String> lines = new ArrayList<>();

  public Text line(String line) {
    lines.add(line);
    return this;
  }

  /** Starts a part of its own. */
  public Text heading(String heading) {
    return lines.isEmpty() ? line(heading) : line("").line(heading);
  }

  /** Adds a labelled value, unless it is empty. */
  public Text field(String label, String value) {
    return value.isEmpty() ? this : line("  %-11s %s".formatted(label, value));
  }

  /** Adds rows, all of one length, with their columns aligned. */
  public Text table(String indent, List<List<String>> rows) {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(indent);
      for (int column = 0; column < widths.length; column++) {
        String cell = row.get(column);
        line.append(cell).append(" ".repeat(widths[column] - cell.length() + 2));
      }
      line(line.toString().stripTrailing());
    }
    return this;
  }

  /** Adds the headings, and under them a row for each item of a list. */
  public Text table(
      String indent, List<String> headings, JsonNode items, Function<JsonNode, List<String>> row) {
    List<List<String>> rows = new ArrayList<>(List.of(headings));
    for (JsonNode item : items) {
      rows.add(row.apply(item));
    }
    return table(indent, rows);
  }

  @Override
  public String toString() {
    return String.join("\n", lines);
  }

  /** A table by itself, or the words {@code none} if the list is empty. */
  public static String listing(
      JsonNode items, String none, List<String> headings, Function<JsonNode, List<String>> row) {
    return items.isEmpty() ? none : new Text().table("", headings, items, row).toString();
  }

  /** A field of a reply, on one line; empty if it is absent. */
  public static String of(JsonNode parent, String field) {
    return of(parent.path(field));
  }

  public static String of(JsonNode value) {
    return value.asText("").replace('\n', ' ');
  }

  public static List<String> row(JsonNode parent, String... fields) {
    return Arrays.stream(fields).map(field -> of(parent, field)).toList();
  }

  /** A time, to the second. */
  public static String time(JsonNode parent, String field) {
    return of(parent, field).replaceFirst("\\.\\d+Z$", "Z");
  }

  public static String list(JsonNode values) {
    return values.valueStream().map(Text::of).collect(Collectors.joining(", "));
  }

  static String duration(JsonNode value) {
    try {
      return Durations.format(Duration.parse(value.asText()));
    } catch (DateTimeParseException e) {
      return of(value);
    }
  }

  /** A freeze or a fence, such as "since 2026-01-02T03:04:05Z by admin: an incident". */
  static String decree(JsonNode decree) {
    return "since %s by %s: %s"
        .formatted(time(decree, "at"), of(decree, "by"), of(decree, "reason"));
  }
}
