package dev.baton.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Refusal;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.plane.Cargo;
import dev.baton.shared.plane.CarriedItem;
import dev.baton.shared.plane.CarriedSecret;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Reads an export, checking all of it each time. Whatever is wrong with it is a {@link Refusal}.
 *
 * <p>The file has one JSON document a line. The first is the {@link Header}. An {@code item} or a
 * {@code secret} is one line with its SHA-256. A {@code blob} is a line with its key, lines of
 * base64, and a line with its length and SHA-256, so its size costs no memory. The last line,
 * {@code end}, is the {@link Summary} of all the others.
 */
public final class ExportFile implements AutoCloseable {
  private static final int MAX_ENTRIES = 5_000_000;

  private final Path path;
  private final FileChannel file;

  /** Shown each entry that is sound by itself, before the file as a whole is known to be. */
  interface Visitor {
    default void item(CarriedItem item) {}

    default void secret(CarriedSecret secret) {}

    default void blob(Blob blob) {}
  }

  /** A blob in the file, which can be read any number of times. */
  record Blob(String key, long bytes, Supplier<InputStream> content) {}

  /** What a whole file holds. */
  record Contents(Header header, Tallies tallies) {
    Summary summary() {
      return tallies.summary(header);
    }
  }

  private ExportFile(Path path, FileChannel file) {
    this.path = path;
    this.file = file;
  }

  public static ExportFile open(Path path) {
    if (!Files.isRegularFile(path)) {
      throw unreadable(path, Files.exists(path) ? "it is not a file" : "there is no such file");
    }
    try {
      return new ExportFile(path, FileChannel.open(path));
    } catch (IOException e) {
      throw unreadable(path, Draft.reason(e));
    }
  }

  /** Reads the first line alone. */
  Header header() {
    Lines lines = new Lines(file, 0);
    return placed(lines, () -> header(lines));
  }

  Contents read(Visitor visitor) {
    Lines lines = new Lines(file, 0);
    Header header = placed(lines, () -> header(lines));
    Tallies tallies = new Tallies();
    Set<Long> seen = new HashSet<>();
    while (true) {
      Optional<Consumer<Visitor>> entry = placed(lines, () -> entry(lines, header, tallies, seen));
      if (entry.isEmpty()) {
        return new Contents(header, tallies);
      }
      entry.get().accept(visitor);
    }
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw unreadable(path, Draft.reason(e));
    }
  }

  private static Header header(Lines lines) throws IOException {
    JsonNode first;
    try {
      first = lines.next().orElseThrow(ExportFile::foreign);
    } catch (Refusal notJson) {
      throw foreign();
    }
    return Header.from(first);
  }

  /** Empty once the last line has been checked. */
  private Optional<Consumer<Visitor>> entry(
      Lines lines, Header header, Tallies tallies, Set<Long> seen) throws IOException {
    JsonNode line = lines.next().orElseThrow(ExportFile::cutShort);
    if (line.has("item")) {
      CarriedItem item = CarriedItem.from(line.path("item"));
      requireSame(line, Draft.line("item", item, item.checksum()), "the item");
      requireNew(seen, "item " + Json.write(item.key()));
      tallies.items.add(item.checksum());
      return Optional.of(visitor -> visitor.item(item));
    }
    if (line.has("secret")) {
      CarriedSecret secret = CarriedSecret.from(line.path("secret"));
      requireSame(line, Draft.line("secret", secret, secret.checksum()), "the secret");
      requireNew(seen, "secret " + secret.name());
      tallies.secrets.add(secret.checksum());
      return Optional.of(visitor -> visitor.secret(secret));
    }
    if (line.has("blob") && line.size() == 1) {
      String key = Cargo.checkBlob(line.path("blob").asText());
      requireNew(seen, "blob " + key);
      Blob blob = blob(key, lines, tallies);
      return Optional.of(visitor -> visitor.blob(blob));
    }
    if (!line.has("end")) {
      throw invalid("it is no item, secret or blob");
    }
    requireSame(line, Map.of("end", tallies.summary(header)), "what the file holds");
    if (lines.next().isPresent()) {
      throw invalid("more follows the end of the export");
    }
    return Optional.empty();
  }

  private Blob blob(String key, Lines lines, Tallies tallies) throws IOException {
    long start = lines.position();
    Digest digest = new Digest();
    JsonNode line = lines.next().orElseThrow(ExportFile::cutShort);
    while (line.isTextual()) {
      digest.write(decode(line));
      if (digest.bytes() > Blobs.MAX_BYTES) {
        throw invalid("the blob " + key + " holds more than " + Blobs.MAX_BYTES + " bytes");
      }
      line = lines.next().orElseThrow(ExportFile::cutShort);
    }
    requireSame(line, Draft.endOfBlob(digest), "the blob " + key);
    tallies.addBlob(key, digest);
    return new Blob(key, digest.bytes(), () -> new Chunks(new Lines(file, start)));
  }

  private static byte[] decode(JsonNode line) {
    try {
      return Base64.getDecoder().decode(line.asText());
    } catch (IllegalArgumentException e) {
      throw invalid("it is not base64");
    }
  }

  private static void requireSame(JsonNode line, Object expected, String what) {
    if (!Json.canonical(line).equals(Json.canonical(Json.tree(expected)))) {
      throw invalid(what + " does not match its checksum: the file is damaged, or has been edited");
    }
  }

  /** Keeps 8 bytes of a hash for each name, so that millions fit in memory. */
  private static void requireNew(Set<Long> seen, String name) {
    if (!seen.add(HexFormat.fromHexDigitsToLong(Hashes.sha256(name), 0, 16))) {
      throw invalid("it repeats an earlier entry");
    }
    if (seen.size() > MAX_ENTRIES) {
      throw invalid("an export holds at most " + MAX_ENTRIES + " items, secrets and blobs");
    }
  }

  private interface Reading<T> {
    T get() throws IOException;
  }

  private <T> T placed(Lines lines, Reading<T> reading) {
    try {
      return reading.get();
    } catch (Refusal refusal) {
      // The parser counts from the start of what it is given, which is one line.
      String problem =
          refusal.getMessage().replaceFirst("^(it is not valid JSON at) line 1,", "$1");
      throw invalid("%s, line %d: %s".formatted(path, Math.max(1, lines.number()), problem));
    } catch (IOException e) {
      throw unreadable(path, Draft.reason(e));
    }
  }

  static Refusal invalid(String problem) {
    return Refusal.invalid("invalid_export", problem);
  }

  static Refusal foreign() {
    return invalid("this is not a file that `baton export` wrote");
  }

  private static Refusal cutShort() {
    return invalid("the file ends before the export does: copy it again, or export again");
  }

  private static Refusal unreadable(Path path, String why) {
    return Refusal.invalid("unreadable_file", "cannot read " + path + ": " + why);
  }

  /** The bytes of the lines that follow, up to the end of their blob. */
  private static final class Chunks extends InputStream {
    private final Lines lines;
    private InputStream chunk = InputStream.nullInputStream();
    private boolean ended;

    Chunks(Lines lines) {
      this.lines = lines;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      while (!ended && chunk.available() == 0) {
        Optional<byte[]> next = lines.next().filter(JsonNode::isTextual).map(ExportFile::decode);
        ended = next.isEmpty();
        chunk = new ByteArrayInputStream(next.orElse(new byte[0]));
      }
      return chunk.read(into, offset, length);
    }
  }
}
