package dev.baton.cli.folder;

import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.io.Durable;
import dev.baton.terraform.contract.file.Parts;
import dev.baton.terraform.contract.file.StateFile;
import dev.baton.terraform.contract.model.StateFacts;
import dev.baton.terraform.contract.model.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A folder's state and its backup, locked. An adoption can be undone until it has succeeded, so
 * they are first only set aside, under names that Terraform does not read.
 */
public final class LocalState implements AutoCloseable {
  public static final String ASIDE = ".baton-aside";

  private final Home home;
  private final LockedFile file;

  /** What the two files held at one moment. */
  public record Print(Upload state, @Nullable Upload backup) {}

  private LocalState(Home home, LockedFile file) {
    this.home = home;
    this.file = file;
  }

  public static boolean isAside(Home home) {
    return Disk.has(aside(home.state()));
  }

  public static boolean isInPlace(Home home) throws IOException {
    return Disk.has(home.state()) && Files.size(home.state()) > 0;
  }

  /** Locks the state, whether it is in place or set aside. */
  public static LocalState lock(Home home) throws IOException {
    return new LocalState(home, LockedFile.take(current(home.state()), home.state()));
  }

  public void announce(String run) throws IOException {
    file.announce(System.getProperty("user.name"), "baton run adopt " + run);
  }

  public StateFacts scan() throws IOException {
    return StateFile.scan(openState(), home.state().toString());
  }

  public InputStream openState() throws IOException {
    return file.read();
  }

  /** A backup that is a hard link to the state must not be opened on its own. */
  public InputStream openBackup() throws IOException {
    Path backup = current(home.backup());
    return file.isAt(backup) ? file.read() : Files.newInputStream(backup);
  }

  public boolean hasBackup() {
    return Disk.has(current(home.backup()));
  }

  public Print print() throws IOException {
    return new Print(
        Parts.describe(openState(), home.state().toString()),
        hasBackup() ? Parts.describe(openBackup(), home.backup().toString()) : null);
  }

  /** Something that ignores the lock, such as {@code -lock=false} or an editor, can change them. */
  public boolean matches(Print print) throws IOException {
    boolean reappeared = isAside(home) && isInPlace(home);
    return !reappeared && file.isAt(current(home.state())) && print().equals(print);
  }

  /** The state goes first and comes back last, so a backup is never aside without it. */
  public void setAside() throws IOException {
    for (Path path : home.files()) {
      if (Disk.has(path) && !Disk.has(aside(path))) {
        Durable.rename(path, aside(path));
      }
    }
  }

  public void putBack() throws IOException {
    if (isAside(home) && isInPlace(home)) {
      throw new Failure(
          Exit.FAILED,
          "state_changed",
          "there are two states, %s and %s: remove the one that is out of date, and run this again"
              .formatted(home.state(), aside(home.state())));
    }
    for (Path path : List.of(home.backup(), home.state())) {
      if (Disk.has(aside(path))) {
        Durable.rename(aside(path), path);
      }
    }
  }

  /** Removes the files, unless they hold anything but what was adopted. */
  public boolean discard(Print adopted) throws IOException {
    // A command that was killed here may have removed the backup already, or voided the state too.
    if (!file.isVoid()) {
      if (!matches(hasBackup() ? adopted : new Print(adopted.state(), null))) {
        return false;
      }
      Files.deleteIfExists(current(home.backup()));
    }
    file.remove(path());
    return true;
  }

  /** Where the state is now. */
  public Path path() {
    return current(home.state());
  }

  private static Path current(Path path) {
    return Disk.has(aside(path)) ? aside(path) : path;
  }

  private static Path aside(Path path) {
    return path.resolveSibling(Disk.name(path) + ASIDE);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
