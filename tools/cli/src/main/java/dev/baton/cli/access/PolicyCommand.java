package dev.baton.cli.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.DryRun;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.Text;
import dev.baton.shared.Json;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton policy}. */
@Command(
    name = "policy",
    description = "Show or change whether every deploy of an app needs a second person.",
    footer = "  baton policy shop --require-second-person")
public final class PolicyCommand implements Callable<Integer> {
  private static final String FIELD = "requireSecondPerson";

  private final Session session;

  @Parameters(paramLabel = "APP", description = "The app.")
  String app = "";

  @Option(
      names = "--require-second-person",
      description = "Make each deploy wait for approval by someone other than its requester.")
  boolean require;

  @Option(names = "--no-second-person", description = "Leave that to each deploy's own flags.")
  boolean lift;

  @Mixin DryRun dryRun = new DryRun();

  public PolicyCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    if (require && lift) {
      throw Failure.usage("usage", "give --require-second-person or --no-second-person, not both");
    }
    String path = Call.appPath(app) + "/policy";
    boolean changes = require || lift;
    JsonNode policy =
        session
            .api()
            .send(
                changes && !dryRun.isGiven()
                    ? Call.put(path, Json.object().put(FIELD, require), FIELD)
                    : Call.get(path, FIELD));
    if (changes && dryRun.isGiven()) {
      String would =
          policy.path(FIELD).asBoolean() == require
              ? "Would do nothing: "
              : "Would see to it that ";
      return DryRun.say(session, would + "a deploy " + rule(require), "policy", policy);
    }
    String since =
        policy.has("changedBy")
            ? " Set by %s at %s."
                .formatted(Text.of(policy, "changedBy"), Text.time(policy, "changedAt"))
            : "";
    session.output().result(policy, "A deploy " + rule(policy.path(FIELD).asBoolean()) + since);
    return Exit.DONE.code();
  }

  private String rule(boolean required) {
    return required
        ? "of " + app + " waits for approval by someone other than its requester."
        : "of " + app + " needs approval only if it asks for it.";
  }
}
