package dev.baton.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

class HelpTest {
  /** From the word baton to the end of its command in a shell. */
  private static final Pattern CALL =
      Pattern.compile("(?m)(?:^  |\\| |\\$\\()baton((?: +(?:'[^']*'|\"[^\"]*\"|[^\\s<>|#)]+))*)");

  private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+");
  private static final CommandLine PARSER = Commands.parser();

  private final Shell shell = new Shell("", "");

  static Stream<String> commands() {
    return Commands.all().stream().map(CommandSpec::qualifiedName);
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyExampleParsesAndOneIsOfThatCommand(String command) {
    String help = shell.run(command.substring("baton".length()) + " --help").exits(0).out();

    assertThat(help).contains("Usage: " + command, "--json", "\nExample:\n");
    String examples = help.split("\nExample:\n", 2)[1].replace("\\\n", " ");
    assertThat(CALL.matcher(examples).results().map(call -> parse(call.group(1))))
        .as(examples)
        .anySatisfy(chain -> assertThat(chain).contains(command));
  }

  @Test
  void everyCommandIsDescribed() {
    assertThat(Commands.all())
        .allSatisfy(
            it -> assertThat(it.usageMessage().description()).as(it.qualifiedName()).isNotEmpty());
  }

  @Test
  void theLineThatAListOfCommandsShowsIsAWholeSentence() {
    assertThat(Commands.all())
        .map(it -> it.usageMessage().description()[0])
        .allMatch(line -> line.endsWith("."));
  }

  @Test
  void eachCommandCanBeFoundByItsClassWithoutLoadingTheOthers() {
    assertThat(Main.COMMANDS)
        .allSatisfy(
            type ->
                assertThat(type.getSimpleName())
                    .isEqualToIgnoringCase(type.getAnnotation(Command.class).name() + "Command"));
  }

  /** Returns the names of the command that is called and of the groups above it. */
  private static List<String> parse(String arguments) {
    String[] words =
        WORD.matcher(arguments)
            .results()
            .map(MatchResult::group)
            .map(word -> word.replaceAll("^['\"]|['\"]$", ""))
            .toArray(String[]::new);
    List<CommandLine> chain = PARSER.parseArgs(words).asCommandLineList();
    assertThat((Object) chain.get(chain.size() - 1).getCommand())
        .as(arguments)
        .isInstanceOf(Callable.class);
    return chain.stream().map(it -> it.getCommandSpec().qualifiedName()).toList();
  }
}
