package dev.baton.simulator.console;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPResponse;
import dev.baton.api.ApiHandler;
import dev.baton.local.lambda.Gateway;
import dev.baton.shared.Hashes;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import dev.baton.simulator.whole.WholeWorld;
import dev.baton.standin.http.LoopbackServer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A world behind {@code baton dev}'s gateway. Its time passes only when a test says so, and each
 * exchange with the browser is held against the API's description.
 */
final class Served implements AutoCloseable {
  private final WholeWorld whole = WholeWorld.seeded(1);
  private final ApiHandler pages;
  private final LoopbackServer server;
  private final List<String> exchanges = new ArrayList<>();
  private final List<AssertionError> violations = new ArrayList<>();

  Served() throws IOException {
    World world = whole.world();
    pages =
        new ApiHandler(world.platform(), Hashes.sha256(Api.TOKEN), world.secrets(), world.blobs());
    whole.deploys().push("shop:a", true, Duration.ofSeconds(3));
    whole.deploys().push("shop:b", true, Duration.ofSeconds(3));
    server = new LoopbackServer(0, new Gateway(this::answer, world.scheduler()));
  }

  String url() {
    return server.url().toString();
  }

  /** Uses the world while no request does. */
  synchronized <T> T get(Function<WholeWorld, T> use) {
    return use.apply(whole);
  }

  synchronized void act(Consumer<WholeWorld> use) {
    use.accept(whole);
  }

  synchronized String token(String name, String... scopes) {
    return new Callers(whole.world()).token(name, scopes);
  }

  synchronized String link(String token) {
    return url() + new Callers(whole.world()).path(token);
  }

  /** Each request to the API so far, as its method, path and status. */
  synchronized List<String> exchanges() {
    return List.copyOf(exchanges);
  }

  @Override
  public void close() {
    server.close();
    act(WholeWorld::close);
    if (!violations.isEmpty()) {
      throw violations.get(0);
    }
  }

  private synchronized APIGatewayV2HTTPResponse answer(
      APIGatewayV2HTTPEvent event, Context context) {
    if (!event.getRawPath().startsWith("/v1/")) {
      return pages.handleRequest(event, context);
    }
    try {
      Api.Reply reply = whole.world().api().send(event);
      String method = event.getRequestContext().getHttp().getMethod();
      exchanges.add(method + " " + event.getRawPath() + " " + reply.status());
      return APIGatewayV2HTTPResponse.builder()
          .withStatusCode(reply.status())
          .withHeaders(reply.headers())
          .withBody(reply.body().toString())
          .build();
    } catch (AssertionError broken) {
      violations.add(broken);
      throw broken;
    }
  }
}
