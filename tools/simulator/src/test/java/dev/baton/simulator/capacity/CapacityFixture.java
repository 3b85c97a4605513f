package dev.baton.simulator.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.shared.engine.Operations;
import dev.baton.shared.state.Event;
import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.Fault;
import dev.baton.simulator.Gate;
import dev.baton.simulator.Outcomes;
import dev.baton.simulator.World;
import dev.baton.standin.gce.ComputeHabits;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;

/** A world for each test, which must come to rest with every checker content. */
abstract class CapacityFixture {
  static final String NAME = "train";
  static final Predicate<Call> INSERT = call -> call.is("POST /\\w+/resizeRequests");
  static final Predicate<Call> CANCEL = call -> call.is("POST .*/cancel");
  static final Predicate<Call> READ = call -> call.is("GET /\\w+/resizeRequests/.*");

  CapacityWorld capacity = new CapacityWorld(1);
  World world = capacity.world();
  ComputeHabits habits = capacity.google().habits();

  @AfterEach
  void rest() {
    try (CapacityWorld closing = capacity) {
      closing.world().faults().clear();
      closing.world().runToRest();
    }
  }

  static ObjectNode ask() {
    return CapacityWorld.ask(NAME);
  }

  /** Requests, and runs until Google has accepted it and Baton has seen that. */
  Api.Reply queue(ObjectNode ask) {
    Api.Reply reply = capacity.request(ask);
    assertThat(reply.status()).as("%s", reply.body()).isEqualTo(202);
    String name = ask.path("name").asText();
    world.runUntil(
        name + " being queued",
        () ->
            capacity.requests().stream()
                    .anyMatch(it -> it.state.equals("ACCEPTED") && it.order.name().equals(name))
                && capacity.show(name).at("/google/state").asText().equals("ACCEPTED"));
    return reply;
  }

  JsonNode grant(ObjectNode ask) {
    Api.Reply reply = queue(ask);
    capacity.google().freeCapacity();
    return succeeds(reply);
  }

  JsonNode succeeds(Api.Reply reply) {
    return Outcomes.succeeded(world, capacity.follow(reply));
  }

  JsonNode fails(Api.Reply reply, String code) {
    return Outcomes.failed(world, capacity.follow(reply), code);
  }

  static void refused(Api.Reply reply, int status, String code, String words) {
    assertThat(reply.status() + " " + reply.code())
        .as("%s", reply.body())
        .isEqualTo(status + " " + code);
    assertThat(reply.message()).contains(words);
  }

  static String message(JsonNode operation) {
    return operation.at("/error/message").asText();
  }

  String state() {
    return capacity.show(NAME).path("state").asText();
  }

  /** The writes that reached Google, in order. */
  List<String> writes() {
    return capacity.exchanges().stream()
        .map(CapacityWorld.Exchange::call)
        .filter(call -> String.valueOf(call.url().getQuery()).contains("requestId"))
        .map(
            call ->
                call.method().equals("DELETE")
                    ? "delete"
                    : call.url().getPath().replaceFirst(".*/", ""))
        .map(verb -> verb.equals("resizeRequests") ? "insert" : verb)
        .toList();
  }

  List<String> timeline(Api.Reply reply) {
    return new Operations(world.platform())
        .events(reply.id(), 0, 10_000).stream().map(Event::message).toList();
  }

  Instant now() {
    return world.scheduler().instant();
  }

  /** Holds the worker just before its next insert, after its last check of lease and time. */
  Gate holdInsert() {
    Gate gate = new Gate();
    world.faults().once(INSERT, new Fault.Hold(true, gate));
    return gate;
  }

  /** Loses every hint, the sweeper's too, for so long. */
  void outage(Duration duration) {
    world.faults().always(call -> call.port() == Call.Port.QUEUE, Fault.Simple.DROP);
    world.runFor(duration);
    world.faults().clear();
  }
}
