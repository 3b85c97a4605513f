package dev.baton.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import java.util.List;

/**
 * The first line of a file.
 *
 * @param halt the source's, under which it was read
 * @param standIns the providers that were only stand-ins at the source
 */
public record Header(
    String baton, int format, String halt, String haltedAt, List<String> standIns) {
  static final String MARK = "export";
  static final int FORMAT = 1;

  static Header of(JsonNode plane) {
    return new Header(
        MARK,
        FORMAT,
        plane.at("/halt/id").asText(),
        plane.at("/halt/at").asText(),
        standIns(plane));
  }

  static Header from(JsonNode line) {
    if (!line.path("baton").asText().equals(MARK) || !line.path("format").isInt()) {
      throw ExportFile.foreign();
    }
    int format = line.path("format").asInt();
    if (format > FORMAT) {
      throw ExportFile.invalid(
          "a newer Baton wrote it (format %d; this one reads up to %d), so upgrade Baton"
              .formatted(format, FORMAT));
    }
    Header header =
        new Header(
            MARK,
            FORMAT,
            line.path("halt").asText(),
            line.path("haltedAt").asText(),
            standIns(line));
    if (!Json.tree(header).equals(line)) {
      throw ExportFile.invalid("the header has been altered");
    }
    return header;
  }

  static List<String> standIns(JsonNode json) {
    return json.path("standIns").valueStream().map(JsonNode::asText).toList();
  }
}
