package dev.baton.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.OperationText;
import dev.baton.cli.output.StatusText;
import dev.baton.shared.Json;
import dev.baton.shared.Moments;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code baton freeze}. */
@Command(
    name = "freeze",
    description =
        "Stop new deploys, moves and expiry in an app or in all. Rollback, failover and release"
            + " still work, and what is running goes on.",
    footer = "  baton freeze shop --reason 'Black Friday' --until 3d")
public final class FreezeCommand implements Callable<Integer> {
  private final Session session;

  @Mixin FreezeTarget target = new FreezeTarget();

  @Mixin Reason reason = new Reason();

  @Option(
      names = "--until",
      paramLabel = "T",
      description = "Lift it at this RFC 3339 time, or after this long.")
  @Nullable String until;

  @Mixin DryRun dryRun = new DryRun();

  public FreezeCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    String path = target.path();
    ObjectNode body = Json.object().put("reason", reason.text());
    if (dryRun.isGiven()) {
      String end = until == null ? "" : " until " + end(until);
      JsonNode state = current(path);
      String earlier = StatusText.freeze(state);
      String replacing = earlier.isEmpty() ? "" : "\nThat would replace its freeze " + earlier;
      return DryRun.say(
          session,
          "Would freeze " + target.name() + end + "." + replacing + goingOn(state),
          "status",
          state);
    }
    if (until != null) {
      body.put("until", until);
    }
    JsonNode state = session.api().send(Call.put(path, body, "app"));
    session
        .output()
        .result(state, target.name() + " is frozen " + StatusText.freeze(state) + goingOn(state));
    return Exit.DONE.code();
  }

  /** By this machine's clock. A real freeze goes by the control plane's. */
  private Instant end(String given) {
    return Moments.future(given, session.time().instant())
        .orElseThrow(() -> Failure.usage("invalid_field", "until must be " + Moments.FUTURE))
        .truncatedTo(ChronoUnit.SECONDS);
  }

  private JsonNode current(String path) {
    try {
      return session.api().send(Call.get(path, "app"));
    } catch (Failure failure) {
      if (failure.code().equals("unknown_app")) {
        return Json.object().put("app", target.app()).put("state", "open");
      }
      throw failure;
    }
  }

  private static String goingOn(JsonNode state) {
    return state
        .path("operations")
        .valueStream()
        .map(operation -> "\nA freeze does not stop " + OperationText.name(operation) + ".")
        .collect(Collectors.joining());
  }
}
