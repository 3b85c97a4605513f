package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.cli.client.Time;
import dev.baton.cli.command.Session;
import dev.baton.cli.completion.CompletionCommand;
import dev.baton.cli.output.Output;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** For the release archive: writes what {@code baton completion} prints into a folder. */
public final class CompletionFiles {
  private CompletionFiles() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    for (String shell : new CompletionCommand.Shells()) {
      try (var file = new PrintStream(folder.resolve("baton." + shell).toFile(), UTF_8)) {
        Output output = new Output(file, System.err, false, "");
        var session = new Session(Map.of(), InputStream.nullInputStream(), output, Time.SYSTEM);
        if (Main.run(session, "completion", shell) != 0 || file.checkError()) {
          throw new IOException("cannot write the completions for " + shell);
        }
      }
    }
  }
}
