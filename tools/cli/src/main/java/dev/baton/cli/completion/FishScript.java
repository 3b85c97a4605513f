package dev.baton.cli.completion;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Completion for fish, for which picocli has no generator. */
final class FishScript {
  private static final String HEAD =
      """
      # Completion for baton, from `baton completion fish`.

      # Succeeds if the words before the cursor name this command, and none below it.
      function __baton_is
          set -l commands %s
          set -l words (commandline -opc)
          set -e words[1]
          set -l found baton
          for word in $words
              if contains -- "$found $word" $commands
                  set found "$found $word"
              end
          end
          test "$found" = "$argv"
      end

      """;

  private FishScript() {}

  static String of(CommandSpec root) {
    String names = withDescendants(root).map(it -> quote(it.qualifiedName())).collect(joining(" "));
    return HEAD.formatted(names)
        + withDescendants(root).flatMap(FishScript::rules).collect(joining("\n", "", "\n"));
  }

  private static Stream<CommandSpec> withDescendants(CommandSpec command) {
    return Stream.concat(
        Stream.of(command), children(command).flatMap(FishScript::withDescendants));
  }

  private static Stream<CommandSpec> children(CommandSpec command) {
    return command.subcommands().values().stream()
        .map(CommandLine::getCommandSpec)
        .filter(it -> !it.usageMessage().hidden());
  }

  private static Stream<String> rules(CommandSpec command) {
    List<String> offers = new ArrayList<>();
    children(command)
        .forEach(it -> offers.add(" -f -a " + it.name() + about(it.usageMessage().description())));
    command.options().stream().filter(it -> !it.hidden()).forEach(it -> offers.add(option(it)));
    command.positionalParameters().forEach(it -> offers.add(choices(it)));
    String when = "complete -c baton -n " + quote("__baton_is " + command.qualifiedName());
    return offers.stream().filter(it -> !it.isEmpty()).map(when::concat);
  }

  private static String option(OptionSpec option) {
    String names =
        Stream.of(option.names())
            .map(
                name ->
                    name.startsWith("--") ? " -l " + name.substring(2) : " -s " + name.substring(1))
            .collect(joining());
    return names
        + (option.arity().min() > 0 ? " -r" : "")
        + choices(option)
        + about(option.description());
  }

  private static String choices(ArgSpec argument) {
    Iterable<String> choices = argument.completionCandidates();
    return choices == null ? "" : " -f -a " + quote(String.join(" ", choices));
  }

  /** The first sentence. */
  private static String about(String[] description) {
    return " -d " + quote(String.join(" ", description).replaceFirst("(?s)\\.(\\s.*)?$", ""));
  }

  private static String quote(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
