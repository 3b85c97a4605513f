package dev.baton.simulator.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.shared.Json;
import dev.baton.simulator.Api;
import dev.baton.simulator.World;
import java.util.Map;

/** Someone with a token. */
record Holder(World world, String token) {
  static Holder admin(World world) {
    return new Holder(world, Api.TOKEN);
  }

  Holder mint(String name, String... scopes) {
    String body = Json.object().put("name", name).set("scopes", Json.tree(scopes)).toString();
    return holderOf(call("POST", "/v1/tokens", body));
  }

  Holder holderOf(Api.Reply created) {
    assertThat(created.status()).as("%s", created).isEqualTo(201);
    return new Holder(world, created.body().path("token").asText());
  }

  Api.Reply whoami() {
    return call("GET", "/v1/whoami", "");
  }

  Api.Reply call(String method, String path, String body) {
    return call(method, path, body, world.platform().newId());
  }

  /** The body may have single quotes in place of double ones. */
  Api.Reply call(String method, String path, String body, String key) {
    Map<String, String> headers =
        Map.of("authorization", "Bearer " + token, "idempotency-key", key);
    return world.api().call(method, path, headers, body.replace('\'', '"'));
  }
}
