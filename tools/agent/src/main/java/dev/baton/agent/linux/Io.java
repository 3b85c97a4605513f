package dev.baton.agent.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.agent.port.MachineFailure;
import dev.baton.shared.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.Set;

/** Turns what goes wrong with input and output into a {@link MachineFailure}. */
final class Io {
  private Io() {}

  interface Getter<T> {
    T get() throws IOException;
  }

  interface Action {
    void run() throws IOException;
  }

  static <T> T get(String doing, Getter<T> getter) {
    try {
      return getter.get();
    } catch (IOException e) {
      throw failure(doing, reason(e));
    } catch (UncheckedIOException | DirectoryIteratorException e) {
      throw failure(doing, e.getCause() instanceof IOException cause ? reason(cause) : "it failed");
    } catch (InvalidPathException e) {
      throw failure(doing, "the path cannot be written in this machine's encoding");
    }
  }

  static void run(String doing, Action action) {
    get(
        doing,
        () -> {
          action.run();
          return true;
        });
  }

  static String reason(IOException e) {
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    } else if (e instanceof NoSuchFileException) {
      return "no such file or directory";
    } else if (e instanceof FileAlreadyExistsException) {
      return "something is in the way";
    } else if (e instanceof DirectoryNotEmptyException) {
      return "something is still writing there";
    } else if (e instanceof NotDirectoryException) {
      return "not a directory";
    } else if (e instanceof UnknownHostException) {
      return "no such host";
    }
    String said = e instanceof FileSystemException file ? file.getReason() : e.getMessage();
    return said == null ? "input/output error" : Names.oneLine(said, 120).toLowerCase(Locale.ROOT);
  }

  /** Writes a file that only its owner can read, and syncs it. Nothing may be at the path. */
  static void createPrivate(Path path, String text) throws IOException {
    try (FileChannel channel = openPrivate(path)) {
      write(channel, text);
      channel.force(true);
    }
  }

  static FileChannel openPrivate(Path path) throws IOException {
    return FileChannel.open(
        path,
        Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
  }

  static void write(FileChannel channel, String text) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(UTF_8));
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  private static MachineFailure failure(String doing, String reason) {
    return new MachineFailure("cannot " + doing + ": " + reason);
  }
}
