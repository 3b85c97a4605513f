package dev.baton.cli.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.folder.Disk;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files that a {@code fly.toml} takes from this machine, read when the server asks. */
final class LocalFiles {
  private static final int MAX_BYTES = 128 * 1024;

  /** Comments and other strings match too, so that the search steps over them. */
  private static final Pattern LOCAL_PATH =
      Pattern.compile(
          "(?i)(?<![\\w-])[\"']?local_path[\"']?[ \\t]*+=[ \\t]*+"
              + "(?<quote>\"{3}|'{3}|\"|')(?<path>.{1,1024}?)\\k<quote>"
              + "|#.*+|\"[^\"\\r\\n]*+\"|'[^'\\r\\n]*+'");

  private LocalFiles() {}

  /** Returns each file's content in base64, by its path as written. */
  static ObjectNode read(ConfigFile config, List<String> asked) {
    Set<String> named = named(config.text());
    ObjectNode contents = Json.object();
    int room = MAX_BYTES;
    for (String path : asked.stream().distinct().toList()) {
      if (!named.contains(path)) {
        throw new Failure(
            Exit.UNREACHABLE,
            "bad_reply",
            "the control plane asked for %s, which is no local_path in %s; no file was sent"
                .formatted(Names.quote(path), config.name()));
      }
      byte[] content = read(config, path, room);
      room -= content.length;
      contents.put(path, Base64.getEncoder().encodeToString(content));
    }
    return contents;
  }

  /** Occurring somewhere in the text is not enough: a guest_path may also exist on this machine. */
  private static Set<String> named(String text) {
    Set<String> paths = new HashSet<>();
    Matcher found = LOCAL_PATH.matcher(text);
    while (found.find()) {
      String path = found.group("path");
      if (path != null) {
        paths.add(found.group("quote").startsWith("'") ? path : path.replace("\\\\", "\\"));
      }
    }
    return paths;
  }

  private static byte[] read(ConfigFile config, String written, int room) {
    String subject = config.name() + ": local_path " + Names.quote(written);
    try {
      Path path = config.directory().resolve(written);
      if (!Files.isRegularFile(path)) {
        throw Failure.usage(
            "unreadable_file", subject + " names no file; looked for " + path.toAbsolutePath());
      }
      try (InputStream in = Files.newInputStream(path)) {
        byte[] content = in.readNBytes(room + 1);
        if (content.length > room) {
          throw Failure.usage(
              "too_large", subject + " takes the local files past 128 KB; put it in the image");
        }
        return content;
      }
    } catch (IOException e) {
      throw Failure.usage("unreadable_file", subject + " cannot be read: " + Disk.explain(e));
    } catch (InvalidPathException e) {
      throw Failure.usage("unreadable_file", subject + " cannot be read: " + e.getMessage());
    }
  }
}
