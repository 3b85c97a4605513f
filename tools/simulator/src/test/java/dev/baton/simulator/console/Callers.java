package dev.baton.simulator.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.Json;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import java.util.List;
import java.util.Map;

/** Calls the API as the holders of tokens, links and sessions. */
record Callers(World world) {
  Api.Reply call(String token, String route, String body) {
    String[] parts = route.split(" ");
    return world
        .api()
        .call(
            parts[0],
            parts[1],
            Map.of("authorization", "Bearer " + token),
            body.replace('\'', '"'));
  }

  Api.Reply call(String token, String route) {
    return call(token, route, "");
  }

  String token(String name, String... scopes) {
    ObjectNode wish = Json.object().put("name", name).set("scopes", Json.tree(List.of(scopes)));
    return created(world.api().post("/v1/tokens", wish.toString()), "token");
  }

  String path(String token) {
    return created(call(token, "POST /v1/console/links"), "path");
  }

  String link(String token) {
    return path(token).split("=")[1];
  }

  String session(String token) {
    return created(call(link(token), "POST /v1/console/session"), "token");
  }

  private static String created(Api.Reply reply, String field) {
    assertThat(reply.status()).as("%s", reply).isEqualTo(201);
    return reply.body().path(field).asText();
  }
}
