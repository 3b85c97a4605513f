package dev.baton.deploy.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.engine.Observations;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Claim;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An app's machines as Fly shows them, for any reader. However many ask, Fly is read sparingly. */
public record MachineLooks(Platform platform) {
  private static final String PREFIX = "machines/";
  private static final Duration FRESH = Duration.ofSeconds(3);

  /** The app that a look's subject names, if it is one of these. */
  public static Optional<String> appOf(String subject) {
    return Optional.of(subject)
        .filter(it -> it.startsWith(PREFIX))
        .map(it -> Names.app(it.substring(PREFIX.length())));
  }

  public boolean isFresh(String app) {
    return latest(app).filter(it -> it.at().plus(FRESH).isAfter(platform.now())).isPresent();
  }

  List<Route> routes() {
    Need read = Need.pathApp(Verb.READ);
    return List.of(
        new Route("GET", "/v1/apps/{app}/machines", read, it -> Response.ok(shown(known(it)))),
        new Route("POST", "/v1/apps/{app}/machines", read, this::look));
  }

  private Response look(Request request) {
    request.fields();
    String app = known(request);
    if (!isFresh(app)) {
      new Observations(platform).ask(Kinds.QUEUE, PREFIX + app);
    }
    return new Response(202, Map.of(), shown(app));
  }

  /** Baton's token may reach apps at Fly that are none of a reader's business. */
  private String known(Request request) {
    String app = Names.app(request.path("app"));
    if (Claim.read(new Table(platform), Kinds.resource(app)).version() == 0) {
      throw Refusal.unknown("unknown_app", app + " has never been deployed: see `baton status`");
    }
    return app;
  }

  private ObjectNode shown(String app) {
    ObjectNode reply = Json.object().put("app", app);
    latest(app).ifPresent(it -> reply.set("observation", Json.tree(it)));
    return reply;
  }

  private Optional<Observations.Observation> latest(String app) {
    return new Observations(platform).latest(PREFIX + app);
  }
}
