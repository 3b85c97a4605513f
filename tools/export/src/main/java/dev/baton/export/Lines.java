package dev.baton.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.http.Fields;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Optional;

/** The JSON lines of a file from some position on, one in memory at a time. */
final class Lines {
  /** Holds the largest item with every character of it escaped. */
  static final int MAX_BYTES = 1 << 20;

  private final FileChannel file;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).limit(0);
  private long filled;
  private long number;

  Lines(FileChannel file, long position) {
    this.file = file;
    this.filled = position;
  }

  /** Where the next line begins. */
  long position() {
    return filled - buffer.remaining();
  }

  /** That of the latest line, counted from where this began. */
  long number() {
    return number;
  }

  /** Empty at the end of the file. */
  Optional<JsonNode> next() throws IOException {
    while (buffer.hasRemaining() || fill()) {
      String line = line();
      if (!line.isBlank()) {
        return Optional.of(Fields.parseDocument(line, "it"));
      }
    }
    return Optional.empty();
  }

  private String line() throws IOException {
    number++;
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    while (buffer.hasRemaining() || fill()) {
      int start = buffer.position();
      int end = start;
      while (end < buffer.limit() && buffer.get(end) != '\n') {
        end++;
      }
      line.write(buffer.array(), start, end - start);
      if (line.size() > MAX_BYTES) {
        throw ExportFile.invalid("it is longer than " + MAX_BYTES + " bytes");
      }
      buffer.position(Math.min(end + 1, buffer.limit()));
      if (end < buffer.limit()) {
        break;
      }
    }
    return line.toString(UTF_8);
  }

  private boolean fill() throws IOException {
    file.read(buffer.clear(), filled);
    filled += buffer.flip().remaining();
    return buffer.hasRemaining();
  }
}
