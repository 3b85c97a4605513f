package dev.baton.cli.setup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Text;
import dev.baton.shared.Check;
import dev.baton.shared.Json;
import dev.baton.shared.Plural;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code baton doctor}. */
@Command(
    name = "doctor",
    description = {
      "Check the login, credentials, queues, dead letters, reaper, clocks and versions.",
      "It gives the fix for each fault, and exits 1 if something is broken."
    },
    footer = "  baton doctor")
public final class DoctorCommand implements Callable<Integer> {
  private final Session session;

  @Option(
      names = "--timeout",
      paramLabel = "D",
      description = "How long the functions may take to answer (default: 45s).")
  Duration timeout = Duration.ofSeconds(45);

  DoctorCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    List<Check> checks = new ArrayList<>();
    Optional<Failure> stopped = new Examination(session, checks::add).run(timeout);
    long broken = count(checks, Check.Status.BROKEN);
    ObjectNode document = Json.object().put("healthy", broken == 0);
    document.set("checks", Json.tree(checks));
    stopped.ifPresent(
        failure ->
            document
                .putObject("error")
                .put("code", failure.code())
                .put("message", failure.getMessage()));
    session.output().result(document, text(checks, stopped.isPresent()));
    return stopped.map(Failure::exit).orElse(broken == 0 ? Exit.DONE : Exit.FAILED).code();
  }

  /** The worst comes last, where the eye is when the command ends. */
  private static String text(List<Check> checks, boolean stopped) {
    List<List<String>> rows = new ArrayList<>();
    for (Check check : checks.stream().sorted(Comparator.comparing(Check::status)).toList()) {
      rows.add(List.of(check.status().word(), check.name(), check.message().replace('\n', ' ')));
      if (check.fix() != null) {
        rows.add(List.of("", "", "Fix: " + check.fix().replace('\n', ' ')));
      }
    }
    long broken = count(checks, Check.Status.BROKEN);
    long warnings = count(checks, Check.Status.WARNING);
    String summary =
        (broken == 0 ? "Nothing is broken" : Plural.of(broken, "check") + " failed")
            + (warnings == 0 ? "" : "; " + Plural.of(warnings, "warning"))
            + (stopped ? "; the rest could not be made." : ".");
    return new Text().table("", rows).heading(summary).toString();
  }

  private static long count(List<Check> checks, Check.Status status) {
    return checks.stream().filter(check -> check.status() == status).count();
  }
}
