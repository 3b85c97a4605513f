package dev.baton.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.client.ApiClient;
import dev.baton.cli.client.Call;
import dev.baton.cli.output.AttentionText;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.StatusText;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton status}. */
@Command(
    name = "status",
    description =
        "Show what needs a person, and each app's release, instances and operations, and the"
            + " boxes.",
    footer = "  baton status shop")
public final class StatusCommand implements Callable<Integer> {
  private final Session session;

  @Parameters(arity = "0..1", paramLabel = "APP", description = "One app (default: all).")
  @Nullable String app;

  @Option(
      names = "--brief",
      description = "Show only what needs a person and what is running, without reading each app.")
  boolean brief;

  public StatusCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    ApiClient api = session.api();
    Call needs =
        Call.get("/v1/attention" + (app == null ? "" : "?app=" + Names.app(app)), "attention");
    if (brief) {
      JsonNode found = api.send(needs);
      session.output().result(found, AttentionText.brief(found));
      return Exit.DONE.code();
    }
    ObjectNode status =
        app == null ? all(api) : api.send(Call.get(Call.appPath(app), "app")).deepCopy();
    // An app's own list of operations is the exact one.
    attention(api, needs).forEachEntry(status::putIfAbsent);
    session.output().result(status, app == null ? StatusText.all(status) : StatusText.one(status));
    return Exit.DONE.code();
  }

  private static ObjectNode all(ApiClient api) {
    ObjectNode listing = api.list("apps", null, Integer.MAX_VALUE).deepCopy();
    JsonNode boxes = boxes(api);
    return boxes.isEmpty() ? listing : listing.set("boxes", boxes);
  }

  /** An older control plane may have no roster, and a token for one app may not read it. */
  private static JsonNode boxes(ApiClient api) {
    try {
      return api.list("boxes", null, Integer.MAX_VALUE).path("boxes");
    } catch (Failure failure) {
      if (failure.code().equals("unknown_route") || failure.code().equals("forbidden")) {
        return Json.object().arrayNode();
      }
      throw failure;
    }
  }

  private JsonNode attention(ApiClient api, Call needs) {
    try {
      return api.send(needs);
    } catch (Failure failure) {
      if (!failure.code().equals("unknown_route")) {
        throw failure;
      }
      session.output().warn("this control plane is too old to say what needs a person");
      return Json.object();
    }
  }
}
