package dev.baton.cli.box;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Text;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code baton box add}. */
@Command(
    name = "add",
    description = {
      "Get a join token for a box, good once.",
      "If the box has joined before, using the token voids that enrollment."
    },
    footer = "  baton box add edge-1 --region ams")
final class AddCommand implements Callable<Integer> {
  private final Session session;

  @Mixin Subject subject = new Subject();

  @Option(names = "--region", required = true, paramLabel = "R", description = "Where it is.")
  String region = "";

  AddCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    JsonNode body =
        Json.object().put("name", Names.box(subject.name)).put("region", Names.region(region));
    JsonNode invitation = session.api().send(Call.post("/v1/boxes", body, "joinToken"));
    String text =
        "%s may join once, until %s. On the box, with BATON_URL set:\n  baton agent --dir /var/lib/baton-agent --join %s"
            .formatted(
                subject.name, Text.time(invitation, "expiresAt"), Text.of(invitation, "joinToken"));
    session.output().result(invitation, text);
    return Exit.DONE.code();
  }
}
