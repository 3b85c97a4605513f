package dev.baton.simulator.box;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import dev.baton.shared.box.wire.BoxToken;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.Item;
import dev.baton.simulator.Api;
import dev.baton.simulator.Checker;
import dev.baton.simulator.Violation;
import dev.baton.simulator.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The boxes of a world and an operator's requests about them. It also checks that no secret leaks.
 */
public final class Fleet implements Checker {
  private final World world;
  private final Set<String> secrets = new TreeSet<>();
  private int keys;

  public Fleet(World world) {
    this.world = world;
    world.add(this);
  }

  public World world() {
    return world;
  }

  /** Adds a box, and runs until its agent is polling. */
  public SimulatedBox add(String name, String region) {
    SimulatedBox box = new SimulatedBox(world, invite(name, region));
    world.runUntil(name + " joining", box::isConnected);
    return box;
  }

  /** Returns a join token. */
  public String invite(String name, String region) {
    String token =
        request("POST", "/v1/boxes", Json.object().put("name", name).put("region", region))
            .body()
            .path("joinToken")
            .asText();
    secrets.add(BoxToken.parse(token).orElseThrow().secret());
    return token;
  }

  public Api.Reply fence(String box) {
    return request(
        "POST", "/v1/boxes/" + box + "/fence", Json.object().put("reason", "powered off"));
  }

  public void setSecret(String app, String name, String value) {
    secrets.add(value);
    request("PUT", "/v1/apps/" + app + "/secrets/" + name, Json.object().put("value", value));
  }

  /** Makes a request as the CLI would: with one key, until it gets a final answer. */
  public Api.Reply request(String method, String path, JsonNode body) {
    List<Api.Reply> replies = new ArrayList<>();
    send(method, path, body, replies::add);
    world.runUntil("an answer to " + path, () -> !replies.isEmpty());
    return replies.get(0);
  }

  /** The same, without waiting for the answer. */
  public void send(String method, String path, JsonNode body, Consumer<Api.Reply> answered) {
    Map<String, String> key = Map.of("idempotency-key", "key-" + ++keys);
    world
        .api()
        .persist(
            method + " " + path,
            () -> world.api().call(method, path, key, body.toString()),
            answered);
  }

  /** The operation once it has ended or waits for a person, or the refusal if that is the reply. */
  public JsonNode follow(Api.Reply reply) {
    return reply.status() == 202
        ? until(reply, run -> run.position().waiting() != null)
        : reply.body();
  }

  /** The operation once it has ended, however long it waits. */
  public JsonNode finish(Api.Reply reply) {
    return reply.status() == 202 ? until(reply, run -> false) : reply.body();
  }

  /** The operation once its run passes the test, or it has ended. */
  public JsonNode until(Api.Reply started, Predicate<Run> test) {
    String id = started.id();
    String resource = started.body().path("resource").asText();
    world.runUntil(
        id + " getting on",
        () ->
            world.claims().outcome(id).isPresent()
                || world
                    .claims()
                    .claim(resource)
                    .flatMap(claim -> claim.runOf(id))
                    .filter(test)
                    .isPresent());
    return world.api().get("/v1/operations/" + id).body();
  }

  @Override
  public void wrote(String actor, @Nullable Item before, Item after) {
    said("item " + after.key(), after.body());
  }

  @Override
  public void said(String where, String text) {
    boolean handedOver =
        where.equals("a reply")
            && (text.startsWith("{\"task\":") || text.contains("\"joinToken\":"));
    Violation.unless(
        handedOver || secrets.stream().noneMatch(text::contains), () -> "a secret is in " + where);
  }
}
