package dev.baton.cli.access;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Opens a link in the user's browser. Anyone on this computer can read a program's arguments, so
 * the browser is given a private file that leads to the link.
 */
record Browser(Map<String, String> environment) {
  private static final String PAGE =
      """
      <!doctype html>
      <meta http-equiv="refresh" content="0;url=%1$s">
      <title>Baton</title>
      <a href="%1$s">Open Baton's console</a>
      """;

  /** False if there is no browser, or it could not be started. */
  boolean open(String url) {
    Optional<String> opener = opener();
    if (opener.isEmpty()) {
      return false;
    }
    try {
      // The browser reads it after this command has ended. What it holds is soon worthless.
      Path page = Files.createTempFile("baton-console-", ".html");
      Files.writeString(page, PAGE.formatted(url.replace("&", "&amp;").replace("\"", "&quot;")));
      new ProcessBuilder(opener.get(), page.toUri().toString())
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start()
          .getOutputStream()
          .close();
      return true;
    } catch (IOException noSuchProgram) {
      return false;
    }
  }

  private Optional<String> opener() {
    if (has("BROWSER")) {
      return Optional.of(environment.getOrDefault("BROWSER", "").split(":", 2)[0]);
    }
    if (has("DISPLAY") || has("WAYLAND_DISPLAY")) {
      return Optional.of(isMac() ? "open" : "xdg-open");
    }
    return Optional.of("open").filter(it -> isMac() && has("TERM") && !has("SSH_CONNECTION"));
  }

  private boolean has(String variable) {
    return !environment.getOrDefault(variable, "").isBlank();
  }

  private static boolean isMac() {
    return System.getProperty("os.name", "").startsWith("Mac");
  }
}
