package dev.baton.simulator.notify;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.notify.NotifyHandler;
import dev.baton.notify.contract.Target;
import dev.baton.notify.send.Sender;
import dev.baton.shared.Json;
import dev.baton.shared.Log;
import dev.baton.shared.Metric;
import dev.baton.shared.Platform;
import dev.baton.shared.lambda.Invocation;
import dev.baton.simulator.Call;
import dev.baton.simulator.Wire;
import dev.baton.simulator.World;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The production notifier on its schedule. Its targets are stand-ins behind the wire, and it serves
 * them one after another, since the simulator has no threads.
 */
public final class NotifyWorld {
  private static final Duration EVERY = Duration.ofMinutes(1);

  private final World world;
  private final NotifyHandler handler;
  private final List<Received> received = new ArrayList<>();
  private Function<Received, Sender.Reply> answer = unused -> new Sender.Answered(200, null);
  private Map<Metric, Integer> gauges = Map.of();

  /** One request, as its target saw it. */
  public record Received(Instant at, Target target, Map<String, String> headers, String body) {
    public String id() {
      return String.valueOf(headers.get("webhook-id"));
    }

    public JsonNode json() {
      return Json.read(body, JsonNode.class);
    }

    public String type() {
      return json().path("type").asText();
    }
  }

  /** Nothing runs until {@link #schedule} or {@link #pass} is called. */
  public NotifyWorld(World world) {
    this.world = world;
    Platform real = world.platform();
    Log log =
        new Log() {
          @Override
          public void write(Level level, String message) {
            real.log().write(level, message);
          }

          @Override
          public void metrics(Map<Metric, Integer> values) {
            gauges = values;
          }
        };
    this.handler =
        new NotifyHandler(
            new Platform(real.store(), Map.of(), real.clock(), real.random(), log),
            world.secrets(),
            this::post,
            jobs -> jobs.forEach(Runnable::run));
  }

  /** From now on a pass begins somewhere in each minute. */
  public NotifyWorld schedule() {
    world
        .scheduler()
        .after(Duration.ofMillis(world.random().nextLong(EVERY.toMillis())), this::pass);
    world.scheduler().after(EVERY, this::schedule);
    return this;
  }

  /** Begins one pass. */
  public void pass() {
    world.spawn(
        "notify",
        () -> handler.handleRequest(Map.of(), new Invocation(world.scheduler())),
        () -> {});
  }

  public void answerWith(Function<Received, Sender.Reply> changed) {
    answer = changed;
  }

  public List<Received> received() {
    return Collections.unmodifiableList(received);
  }

  /** The latest that were published. */
  public Map<Metric, Integer> gauges() {
    return gauges;
  }

  private Sender.Reply post(Target target, Map<String, String> headers, String body) {
    return world
        .wire()
        .call(
            Call.Port.PROVIDER,
            "POST webhook " + target.host(),
            body,
            new Wire.Target<Sender.Reply>() {
              @Override
              public Sender.Reply apply(String actor) {
                Received request = new Received(world.scheduler().instant(), target, headers, body);
                received.add(request);
                return answer.apply(request);
              }

              @Override
              public Sender.Reply unanswered(boolean sent) {
                return new Sender.Unanswered("no reply came in time");
              }

              @Override
              public String describe(Sender.Reply reply) {
                return reply.toString();
              }
            });
  }
}
