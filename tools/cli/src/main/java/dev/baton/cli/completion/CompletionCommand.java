package dev.baton.cli.completion;

import static java.util.Objects.requireNonNull;

import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code baton completion}. */
@Command(
    name = "completion",
    description = {
      "Print a script with which a shell completes commands and options.",
      "For bash or zsh, source it in ~/.bashrc or ~/.zshrc."
    },
    footer = {
      "  baton completion bash > ~/.baton-completion.bash",
      "  baton completion fish > ~/.config/fish/completions/baton.fish"
    })
public final class CompletionCommand implements Callable<Integer> {
  private final Session session;

  @Spec @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "SHELL",
      completionCandidates = Shells.class,
      description = "One of ${COMPLETION-CANDIDATES}.")
  String shell = "";

  public CompletionCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    CommandSpec root = requireNonNull(spec).root();
    String script =
        switch (shell) {
          // One script serves both: in zsh it turns on the emulation of bash's completion.
          case "bash", "zsh" -> AutoComplete.bash(root.name(), root.commandLine());
          case "fish" -> FishScript.of(root);
          default ->
              throw Failure.usage(
                  "usage",
                  "there is no completion for "
                      + Names.quote(shell)
                      + ": use "
                      + String.join(", ", new Shells()));
        };
    session
        .output()
        .result(Json.object().put("shell", shell).put("script", script), script.stripTrailing());
    return Exit.DONE.code();
  }

  /** The shells that have a script. */
  public static final class Shells implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return List.of("bash", "zsh", "fish").iterator();
    }
  }
}
