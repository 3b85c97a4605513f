package dev.baton.agent.linux;

import dev.baton.agent.port.Traefik;
import dev.baton.shared.Refusal;
import dev.baton.shared.io.Durable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a directory that Traefik watches, and asks that Traefik what it serves. */
final class LinuxTraefik implements Traefik {
  private final Path directory;
  private final @Nullable TraefikDoor given;
  private volatile @Nullable TraefikDoor lastGood;

  /** Without a URL, it finds Traefik among the machine's processes. */
  LinuxTraefik(Path directory, @Nullable String url) {
    if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
      throw Refusal.invalid(
          "invalid_directory",
          "--traefik-dir " + directory + " is not a directory that the agent can write to");
    }
    this.directory = directory.toAbsolutePath();
    this.given = url == null ? null : TraefikDoor.parse(url);
  }

  @Override
  public void write(String host, String text) {
    Io.run(
        "write " + file(host),
        () -> {
          // Traefik reads no file with this ending.
          Path unfinished = directory.resolve(".baton-" + host + ".tmp");
          Files.deleteIfExists(unfinished);
          Io.createPrivate(unfinished, text);
          Files.setPosixFilePermissions(unfinished, PosixFilePermissions.fromString("rw-r--r--"));
          Durable.rename(unfinished, file(host));
        });
  }

  @Override
  public void delete(String host) {
    Io.run("delete " + file(host), () -> Files.deleteIfExists(file(host)));
  }

  @Override
  public Optional<String> fault(String host, String version) {
    List<TraefikDoor> doors =
        given == null ? Io.get("look for Traefik", this::doors) : List.of(given);
    if (doors.isEmpty()) {
      return Optional.of(
          "found no Traefik that watches %s. Check that it runs, with providers.file.directory set to that and watch on."
                  .formatted(directory)
              + " If it runs as another user or in a network of its own, give the agent"
              + " --traefik-url");
    }
    for (TraefikDoor door : doors) {
      if (door.version(host).equals(Optional.of(version))) {
        lastGood = door;
        return Optional.empty();
      }
    }
    return Optional.of(
        "asked it at %s. Check its log for an error in any file of %s, that it watches that directory,"
                .formatted(
                    doors.stream()
                        .map(TraefikDoor::place)
                        .distinct()
                        .collect(Collectors.joining(" and ")),
                    directory)
            + " and that the route's entry point exists and neither redirects nor turns this box"
            + " away");
  }

  private List<TraefikDoor> doors() throws IOException {
    List<TraefikDoor> doors = new ArrayList<>();
    for (InetSocketAddress address : TraefikFinder.entryPoints(directory)) {
      doors.add(new TraefikDoor(address, false));
      doors.add(new TraefikDoor(address, true));
    }
    TraefikDoor first = lastGood;
    doors.sort(Comparator.comparing(door -> !door.equals(first)));
    return doors;
  }

  private Path file(String host) {
    return directory.resolve("baton-" + host + ".yml");
  }
}
