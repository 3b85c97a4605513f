package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.cli.access.ConsoleCommand;
import dev.baton.cli.access.PolicyCommand;
import dev.baton.cli.access.TokenCommand;
import dev.baton.cli.access.WhoamiCommand;
import dev.baton.cli.agent.AgentCommand;
import dev.baton.cli.box.BoxCommand;
import dev.baton.cli.bundle.BundleCommand;
import dev.baton.cli.capacity.CapacityCommand;
import dev.baton.cli.client.LoginFile;
import dev.baton.cli.client.Time;
import dev.baton.cli.command.AuditCommand;
import dev.baton.cli.command.DeployCommand;
import dev.baton.cli.command.FreezeCommand;
import dev.baton.cli.command.OpCommand;
import dev.baton.cli.command.ReleasesCommand;
import dev.baton.cli.command.RollbackCommand;
import dev.baton.cli.command.Session;
import dev.baton.cli.command.StatusCommand;
import dev.baton.cli.command.UnfreezeCommand;
import dev.baton.cli.completion.CompletionCommand;
import dev.baton.cli.demo.DemoCommand;
import dev.baton.cli.dev.DevCommand;
import dev.baton.cli.init.InitCommand;
import dev.baton.cli.instance.FailoverCommand;
import dev.baton.cli.instance.InstanceCommand;
import dev.baton.cli.instance.MoveCommand;
import dev.baton.cli.notify.NotifyCommand;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Output;
import dev.baton.cli.plane.ExportCommand;
import dev.baton.cli.plane.ImportCommand;
import dev.baton.cli.plane.ResumeCommand;
import dev.baton.cli.run.ReapCommand;
import dev.baton.cli.run.RunCommand;
import dev.baton.cli.secret.SecretCommand;
import dev.baton.cli.setup.CredentialCommand;
import dev.baton.cli.setup.DoctorCommand;
import dev.baton.cli.setup.LoginCommand;
import dev.baton.cli.setup.LogoutCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code baton} command. */
@Command(
    name = "baton",
    description = "Hands running infrastructure over without dropping it.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "  baton deploy -c fly.toml",
      "",
      "BATON_URL and BATON_TOKEN name the control plane, or else `baton login` does.",
      "Exit codes: 0 done, 1 failed or aborted, 2 bad usage or input, 3 refused,",
      "4 waiting for a person, 5 unreachable or timed out."
    })
public final class Main {
  /** In the order in which the help lists them. */
  static final List<Class<?>> COMMANDS =
      List.of(
          DeployCommand.class,
          RollbackCommand.class,
          ReleasesCommand.class,
          StatusCommand.class,
          OpCommand.class,
          FreezeCommand.class,
          UnfreezeCommand.class,
          AuditCommand.class,
          BoxCommand.class,
          AgentCommand.class,
          BundleCommand.class,
          InstanceCommand.class,
          MoveCommand.class,
          FailoverCommand.class,
          RunCommand.class,
          ReapCommand.class,
          CapacityCommand.class,
          SecretCommand.class,
          NotifyCommand.class,
          TokenCommand.class,
          WhoamiCommand.class,
          ConsoleCommand.class,
          PolicyCommand.class,
          InitCommand.class,
          LoginCommand.class,
          LogoutCommand.class,
          CredentialCommand.class,
          DoctorCommand.class,
          ExportCommand.class,
          ImportCommand.class,
          ResumeCommand.class,
          DevCommand.class,
          DemoCommand.class,
          CompletionCommand.class);

  @Option(
      names = "--json",
      arity = "0",
      scope = ScopeType.INHERIT,
      description = "Print exactly one JSON document on stdout, for errors too.")
  boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  Main() {}

  public static void main(String[] args) {
    Map<String, String> environment = System.getenv();
    Output output = output(args, environment, utf8(FileDescriptor.out), utf8(FileDescriptor.err));
    Runtime.getRuntime().addShutdownHook(new Thread(output::interrupt));
    System.exit(run(new Session(environment, System.in, output, Time.SYSTEM), args));
  }

  /** Looks for {@code --json} itself, since arguments that do not parse must get JSON too. */
  public static Output output(
      String[] args, Map<String, String> environment, PrintStream out, PrintStream err) {
    List<String> words = List.of(args);
    int end = words.indexOf("--");
    boolean json = (end < 0 ? words : words.subList(0, end)).contains("--json");
    Output output = new Output(out, err, json, environment.getOrDefault("BATON_TOKEN", ""));
    LoginFile.in(environment).flatMap(LoginFile::peek).ifPresent(it -> output.conceal(it.token()));
    return output;
  }

  /** Runs one command and returns its exit code. */
  public static int run(Session session, String... args) {
    try {
      return new Dispatcher(new Main(), needed(args), session).dispatch(args);
    } catch (Failure failure) {
      session.output().fail(failure);
      return failure.exit().code();
    } finally {
      session.output().finish();
    }
  }

  /**
   * Describing every command to picocli takes longer than most take to run, so this picks the class
   * that is named after the first word. Help, suggestions and completions need them all.
   */
  private static List<Class<?>> needed(String[] args) {
    String word = Arrays.stream(args).filter(it -> !it.equals("--json")).findFirst().orElse("");
    for (Class<?> command : COMMANDS) {
      if (command.getSimpleName().equalsIgnoreCase(word + "Command")
          && command.getAnnotation(Command.class).name().equals(word)) {
        return command == CompletionCommand.class ? COMMANDS : List.of(command);
      }
    }
    return COMMANDS;
  }

  private static PrintStream utf8(FileDescriptor descriptor) {
    return new PrintStream(new FileOutputStream(descriptor), true, UTF_8);
  }
}
