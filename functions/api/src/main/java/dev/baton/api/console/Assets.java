package dev.baton.api.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.baton.shared.Hashes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The console's page, and whatever that names or imports. Their paths hold a hash of them all, so a
 * browser may keep them for ever and never mixes two releases.
 *
 * @param files by the path of their URL
 * @param policy their content security policy
 */
record Assets(String version, Map<String, String> files, String policy) {
  private static final String PLACE = "@files@";
  private static final String PREACT = "/META-INF/resources/webjars/preact/10.27.2/";
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "preact.js", PREACT + "dist/preact.module.js",
          "preact-hooks.js", PREACT + "hooks/dist/hooks.module.js");

  private static final Pattern NAMED = Pattern.compile(PLACE + "/([\\w./-]+)");
  private static final Pattern IMPORTED =
      Pattern.compile("(?m)^(?:import .*|}) from \"(\\.[\\w./-]+)\";$");
  private static final Pattern IMPORT_MAP =
      Pattern.compile("(?s)<script type=\"importmap\">(.*?)</script>");

  private static final String POLICY =
      "default-src 'none'; script-src 'self' 'sha256-%s'; style-src 'self'; img-src 'self';"
          + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  static Assets read() {
    String outline = resource("web/index.html");
    Map<String, String> found = new TreeMap<>();
    NAMED.matcher(outline).results().forEach(it -> gather(it.group(1), found));
    String version = Hashes.sha256(outline + found).substring(0, 16);
    String folder = Pages.HOME + "/" + version;
    String page = outline.replace(PLACE, folder);

    Map<String, String> files = new TreeMap<>(Map.of(Pages.HOME, page));
    found.forEach((name, text) -> files.put(folder + "/" + name, text));
    String importMap = IMPORT_MAP.matcher(page).results().findFirst().orElseThrow().group(1);
    byte[] hash = HexFormat.of().parseHex(Hashes.sha256(importMap));
    return new Assets(version, files, POLICY.formatted(Base64.getEncoder().encodeToString(hash)));
  }

  private static void gather(String name, Map<String, String> found) {
    if (!found.containsKey(name)) {
      String text = resource(LIBRARIES.getOrDefault(name, "web/" + name));
      found.put(name, text);
      IMPORTED
          .matcher(text)
          .results()
          .forEach(it -> gather(URI.create(name).resolve(it.group(1)).getPath(), found));
    }
  }

  /** A browser hashes the import map with its line ends as LF, however it was checked out. */
  private static String resource(String name) {
    try (InputStream in = Assets.class.getResourceAsStream(name)) {
      return new String(requireNonNull(in, name).readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
