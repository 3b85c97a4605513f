package dev.baton.cli;

import dev.baton.cli.client.Time;
import dev.baton.cli.command.Session;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The CLI's whole model, so that a new command is tested without being listed. */
final class Commands {
  private Commands() {}

  static CommandLine parser() {
    var output = Main.output(new String[0], Map.of(), System.out, System.err);
    var session = new Session(Map.of(), InputStream.nullInputStream(), output, Time.SYSTEM);
    return Dispatcher.parser(new Main(), Main.COMMANDS, session);
  }

  static List<CommandSpec> all() {
    return withDescendants(parser()).toList();
  }

  private static Stream<CommandSpec> withDescendants(CommandLine command) {
    return Stream.concat(
        Stream.of(command.getCommandSpec()),
        command.getSubcommands().values().stream().flatMap(Commands::withDescendants));
  }
}
