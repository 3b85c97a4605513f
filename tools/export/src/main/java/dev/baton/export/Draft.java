package dev.baton.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.io.Durable;
import dev.baton.shared.plane.CarriedItem;
import dev.baton.shared.plane.CarriedSecret;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * An export that is being written beside its place, where only its owner can read it. A fault of
 * the disk is an {@link UncheckedIOException}.
 */
final class Draft implements AutoCloseable {
  private static final String SUFFIX = ".partial";

  private final Path place;
  private final Path path;
  private final FileChannel file;
  private Tallies tallies = new Tallies();

  /** Gives the bytes of one blob. */
  interface Source {
    void copyTo(OutputStream out) throws IOException;
  }

  private Draft(Path place, Path path, FileChannel file) {
    this.place = place;
    this.path = path;
    this.file = file;
  }

  /** Also removes what a killed export has left, since that holds secrets. */
  static Draft beside(Path given) {
    Path place = given.toAbsolutePath();
    Path folder = place.resolveSibling(".");
    String prefix = "." + place.getFileName() + ".";
    Pattern leftover = Pattern.compile(Pattern.quote(prefix) + "\\d+" + Pattern.quote(SUFFIX));
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path other : files) {
        if (leftover.matcher(String.valueOf(other.getFileName())).matches()) {
          Files.deleteIfExists(other);
        }
      }
      // A temporary file is born with mode 0600.
      Path path = Files.createTempFile(folder, prefix, SUFFIX);
      return new Draft(place, path, FileChannel.open(path, StandardOpenOption.WRITE));
    } catch (IOException e) {
      throw Refusal.invalid("unwritable_file", "cannot write " + given + ": " + reason(e));
    }
  }

  /** Begins, or begins again. */
  void begin(Header header) {
    truncate(0);
    tallies = new Tallies();
    write(header);
  }

  void add(CarriedItem item) {
    write(line("item", item, item.checksum()));
    tallies.items.add(item.checksum());
  }

  void add(CarriedSecret secret) {
    write(line("secret", secret, secret.checksum()));
    tallies.secrets.add(secret.checksum());
  }

  /** If the source fails, the draft is as it was. */
  void add(String key, Source source) throws IOException {
    long start = size();
    write(Map.of("blob", key));
    Digest digest =
        new Digest() {
          @Override
          public void write(byte[] some, int offset, int length) {
            super.write(some, offset, length);
            for (int from = offset; from < offset + length; from += 1 << 16) {
              byte[] chunk =
                  Arrays.copyOfRange(some, from, Math.min(from + (1 << 16), offset + length));
              writeLine('"' + Base64.getEncoder().encodeToString(chunk) + '"');
            }
          }
        };
    try {
      OutputStream out = new BufferedOutputStream(digest, 1 << 16);
      source.copyTo(out);
      out.flush();
    } catch (IOException e) {
      truncate(start);
      throw e;
    }
    write(endOfBlob(digest));
    tallies.addBlob(key, digest);
  }

  Tallies tallies() {
    return tallies;
  }

  /** Writes the last line, without which no import takes the file, and puts it in its place. */
  void publish(Summary summary) {
    write(Map.of("end", summary));
    try {
      file.force(true);
      Durable.rename(path, place);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try (file) {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JsonNode line(String kind, Object entry, String checksum) {
    return Json.object().<ObjectNode>set(kind, Json.tree(entry)).put("sha256", checksum);
  }

  static JsonNode endOfBlob(Digest digest) {
    return Json.object().put("bytes", digest.bytes()).put("sha256", digest.sha256());
  }

  static String reason(IOException e) {
    if (e instanceof NoSuchFileException || e instanceof NotDirectoryException) {
      return "there is no such file or folder";
    }
    return e instanceof AccessDeniedException
        ? "permission is denied"
        : Names.oneLine(String.valueOf(e.getMessage()), 200);
  }

  private void write(Object line) {
    writeLine(Json.write(line));
  }

  private void writeLine(String line) {
    ByteBuffer bytes = ByteBuffer.wrap((line + "\n").getBytes(UTF_8));
    try {
      while (bytes.hasRemaining()) {
        file.write(bytes);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long size() {
    try {
      return file.position();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void truncate(long size) {
    try {
      file.truncate(size);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
