package dev.baton.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.baton.shared.io.SearchPath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Each driver loads the script in the real shell, and prints its offers for each typed line. */
@Timeout(120)
class CompletionTest {
  private static final Map<String, String> DRIVERS =
      Map.of(
          "bash",
          """
          source ./script
          completer=$(complete -p baton | sed 's/.*-F \\([^ ]*\\).*/\\1/')
          for COMP_LINE; do
            read -r -a COMP_WORDS <<<"$COMP_LINE"
            if [[ $COMP_LINE == *' ' ]]; then COMP_WORDS+=(''); fi
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1)) COMP_POINT=${#COMP_LINE} COMPREPLY=()
            "$completer" 2>/dev/null
            echo "${COMPREPLY[*]}"
          done
          """,
          // Tab is pressed in a line editor on a pseudo-terminal, and compadd reports the matches.
          "zsh",
          """
          zmodload zsh/zpty
          cat >setup <<'END'
          source ./script
          compadd() { local -a found; builtin compadd -O found "$@"; print -rn -- " $found" >>offers }
          ask() { zle complete-word; print >>offers; BUFFER= }
          zle -N ask
          bindkey '^I' ask
          END
          zpty editor zsh -f -i
          zpty -w editor 'source ./setup; print RE""ADY'
          zpty -r editor said '*READY*'
          for line; do
            zpty -w editor "$line"$'\\t''print DO""NE'
            zpty -r editor said '*DONE*'
          done
          zpty -d editor
          cat offers
          """,
          "fish",
          """
          source ./script
          for line in $argv
              echo (complete -C $line | string replace -r '\\t.*' '')
          end
          """);

  @TempDir Path home;
  private final Shell shell = new Shell("", "");

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish"})
  void offersEachCommandsOwnSubcommandsAndOptions(String name) throws Exception {
    Map<String, List<String>> expected = new LinkedHashMap<>();
    for (CommandSpec command : Commands.all()) {
      if (!command.subcommands().isEmpty()) {
        expected.put(command.qualifiedName() + " ", List.copyOf(command.subcommands().keySet()));
      }
      expected.put(command.qualifiedName() + " --", longOptions(command));
    }
    expected.put("baton rollb", List.of("rollback"));
    expected.put("baton --json op app", List.of("approve"));
    expected.put("baton status shop --js", List.of("--json"));
    expected.put("baton completion ", List.of("bash", "zsh", "fish"));

    List<String> offers = offers(name, List.copyOf(expected.keySet()));

    assertThat(offers).hasSameSizeAs(expected.keySet());
    var next = offers.iterator();
    expected.forEach(
        (line, words) ->
            assertThat(next.next().strip().split(" +")).as(line).hasSameElementsAs(words));
  }

  @Test
  void theScriptIsOneDocumentForAProgram() {
    Shell.Result result = shell.run("completion fish --json").exits(0);

    assertThat(result.at("/shell")).isEqualTo("fish");
    assertThat(result.at("/script")).isEqualTo(shell.run("completion fish").out());
  }

  @Test
  void anotherShellIsToldWhichThereAre() {
    assertThat(shell.run("completion tcsh --json").fails(2, "usage").err())
        .contains("tcsh", "bash, zsh, fish");
  }

  private static List<String> longOptions(CommandSpec command) {
    return command.options().stream()
        .filter(option -> !option.hidden())
        .map(OptionSpec::names)
        .flatMap(Stream::of)
        .filter(name -> name.startsWith("--"))
        .toList();
  }

  private List<String> offers(String name, List<String> lines) throws Exception {
    List<String> command = new ArrayList<>(List.of(program(name), "driver"));
    command.addAll(lines);
    Files.writeString(home.resolve("script"), shell.run("completion " + name).exits(0).out());
    Files.writeString(home.resolve("driver"), DRIVERS.get(name));
    Path out = home.resolve("out");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(out.toFile());
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().putAll(Map.of("HOME", home.toString(), "TERM", "dumb"));
    Process process = builder.start();
    try {
      assertThat(process.waitFor()).as(Files.readString(out)).isZero();
    } finally {
      process.destroyForcibly();
    }
    return Files.readAllLines(out);
  }

  private static String program(String name) {
    return SearchPath.in(System.getenv())
        .find(name)
        .orElseGet(() -> abort(name + " is not on PATH"))
        .toString();
  }
}
