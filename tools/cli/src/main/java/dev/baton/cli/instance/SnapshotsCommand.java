package dev.baton.cli.instance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.InstanceText;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code baton instance snapshots}. */
@Command(
    name = "snapshots",
    description = "List an instance's snapshots, newest first, even once it is deleted.",
    footer = "  baton instance snapshots orders.example.com")
final class SnapshotsCommand implements Callable<Integer> {
  private final Session session;

  @Mixin Subject subject = new Subject();

  SnapshotsCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    ApiClient api = session.api();
    if (subject.owner.app.name().isPresent()) {
      subject.read(api, session.deadline(null));
    }
    JsonNode listing = api.send(Call.get(subject.path() + "/snapshots", "snapshots"));
    session.output().result(listing, InstanceText.snapshots(listing.path("snapshots")));
    return Exit.DONE.code();
  }
}
