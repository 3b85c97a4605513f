package dev.baton.cli.instance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.client.Deadline;
import dev.baton.cli.command.ExpectedApp;
import dev.baton.cli.command.Session;
import dev.baton.cli.command.StartOptions;
import picocli.CommandLine.Mixin;

/** Reads and changes an instance, provided that it belongs to the app that was named. */
final class Owner {
  @Mixin ExpectedApp app = new ExpectedApp();

  JsonNode read(ApiClient api, String path, Deadline deadline) {
    return app.check(() -> api.send(Call.get(path, "incarnation"), deadline));
  }

  /** Sends the incarnation too, so that a retry cannot reach a later instance of the same name. */
  int change(
      Session session,
      StartOptions start,
      String method,
      String path,
      String suffix,
      ObjectNode body) {
    Call.requireKey(start.key());
    ApiClient api = session.api();
    Deadline deadline = start.deadline(session);
    body.set("incarnation", read(api, path, deadline).path("incarnation"));
    return start.submit(session, method, path + suffix, body, deadline);
  }
}
