package dev.baton.cli.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.bundle.contract.file.BundleFile;
import dev.baton.cli.client.SavedText;
import dev.baton.cli.folder.Disk;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Refusal;
import dev.baton.shared.jsonc.Position;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A user's file as it was read, which can be replaced for as long as it stays that way. */
public final class EditedFile {
  private final Path path;
  private final byte[] bytes;
  private final String text;

  private EditedFile(Path path, byte[] bytes) {
    this.path = path;
    this.bytes = bytes;
    this.text = decode();
  }

  /**
   * Reads a file or a pipe.
   *
   * @throws Refusal if it is missing, too large or not UTF-8
   */
  public static EditedFile read(Path path) {
    try (InputStream in = new FileInputStream(path.toFile())) {
      byte[] bytes = head(in);
      if (bytes.length > BundleFile.MAX_BYTES) {
        throw Refusal.invalid("too_large", path + " is over the limit of 1 MB");
      }
      return new EditedFile(path, bytes);
    } catch (IOException e) {
      throw Refusal.invalid("unreadable_file", "cannot read " + e.getMessage());
    }
  }

  /** With its byte-order mark and line ends as they are. */
  public String text() {
    return text;
  }

  /** Refuses now what {@link #replace} would refuse for lack of permission. */
  public void checkReplaceable() {
    try {
      target();
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  /**
   * Replaces the file, or what it links to, in one step that survives a power cut.
   *
   * @throws Refusal if it has changed since it was read, or is read-only
   * @throws Failure if writing fails
   */
  public void replace(String newText) {
    try {
      Path target = target();
      Object identity = identity(target);
      try (FileChannel file =
          FileChannel.open(target, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
        // The lock keeps out another baton. Other programs are noticed by what they wrote.
        if (file.tryLock() == null || !Objects.equals(identity, identity(target))) {
          throw changed();
        }
        try (Replacement replacement = new Replacement(target)) {
          replacement.write(newText.getBytes(UTF_8));
          if (!Arrays.equals(bytes, head(Channels.newInputStream(file)))
              || !Objects.equals(identity, identity(path))) {
            throw changed();
          }
          replacement.commit();
        }
      }
    } catch (OverlappingFileLockException e) {
      throw changed();
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  private Path target() throws IOException {
    if (Files.notExists(path)) {
      throw changed();
    }
    if (!Files.isRegularFile(path)) {
      throw Refusal.invalid("unwritable_file", path + " cannot be edited: it is not a plain file");
    }
    Path target = path.toRealPath();
    if (!Replacement.isAllowed(target)) {
      throw Refusal.invalid(
          "unwritable_file", path + " cannot be edited: it or its directory is read-only");
    }
    return target;
  }

  private static @Nullable Object identity(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }

  /** Up to one byte past the limit. Into a buffer, because other bulk reads seek in a pipe. */
  private static byte[] head(InputStream in) throws IOException {
    byte[] buffer = new byte[BundleFile.MAX_BYTES + 1];
    return Arrays.copyOf(buffer, in.readNBytes(buffer, 0, buffer.length));
  }

  private String decode() {
    // With no mark, UTF-16 shows as one NUL beside the first character.
    boolean unmarked = bytes.length > 1 && (bytes[0] == 0) != (bytes[1] == 0);
    if (unmarked || !SavedText.charsetOf(bytes).equals(UTF_8)) {
      throw Refusal.invalid("invalid_encoding", path + " is UTF-16 text. Save the file as UTF-8.");
    }
    String decoded = SavedText.readable(bytes);
    int end = decoded.getBytes(UTF_8).length;
    if (end < bytes.length) {
      Position at = Position.of(decoded, decoded.length());
      throw Refusal.invalid(
          "invalid_encoding",
          "%s:%d:%d: this is %s. Save the file as UTF-8."
              .formatted(
                  path,
                  at.line(),
                  at.column(),
                  bytes[end] == 0 ? "a NUL byte, not text" : "not UTF-8 text"));
    }
    return decoded;
  }

  private Refusal changed() {
    return Refusal.conflict(
        "file_changed",
        path + " has changed since it was read, so it was left as it is. Run the command again.");
  }

  private Failure cannotWrite(IOException e) {
    return new Failure(
        Exit.FAILED, "write_failed", "cannot write " + path + ": " + Disk.explain(e));
  }
}
