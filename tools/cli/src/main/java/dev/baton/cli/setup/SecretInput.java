package dev.baton.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.cli.client.SavedText;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Optional;

/** Reads a secret from stdin. An error quotes none of it. */
public record SecretInput(Session session, String code, int maxBytes) {

  /** Reads to the end of the input. */
  String all() throws IOException {
    return text(session.in().readNBytes(maxBytes + 1));
  }

  /** At a terminal, asks for one line and does not echo it. */
  public String ask(String prompt) throws IOException {
    Optional<String> settings = session.in().equals(System.in) ? stty("-g") : Optional.empty();
    if (settings.isEmpty()) {
      return all();
    }
    Runnable restore = () -> stty(settings.get());
    session.output().onInterrupt(restore);
    try {
      if (stty("-echo").isEmpty()) {
        throw Failure.usage(code, "the terminal would echo: use a pipe");
      }
      session.output().note(prompt);
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      for (int next = session.in().read(); next >= 0 && next != '\n'; next = session.in().read()) {
        line.write(next);
      }
      return text(line.toByteArray());
    } finally {
      restore.run();
    }
  }

  private String text(byte[] bytes) {
    if (bytes.length > maxBytes) {
      throw Failure.usage("too_large", "stdin holds more than " + maxBytes + " bytes");
    }
    String text =
        SavedText.decode(bytes).orElseThrow(() -> Failure.usage(code, "stdin is not UTF-8 text"));
    if (text.isBlank()) {
      throw Failure.usage(code, "stdin is empty");
    }
    return text;
  }

  /**
   * Empty unless stdin is a terminal. Java's own console will not do: it is absent whenever stdout
   * is piped, and the terminal would then echo.
   */
  private static Optional<String> stty(String argument) {
    try {
      Process process =
          new ProcessBuilder("stty", argument)
              .redirectInput(ProcessBuilder.Redirect.INHERIT)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      String said = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
      return Optional.of(said).filter(unused -> process.onExit().join().exitValue() == 0);
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
