package dev.baton.costs;

import dev.baton.shared.JsonLog;
import dev.baton.shared.Log;
import dev.baton.shared.Metric;
import dev.baton.simulator.Call;
import dev.baton.simulator.Scheduler;
import dev.baton.simulator.World;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Charges each call and log line to the invocation that made it. An invocation is an actor of the
 * simulator that has begun to log under a request's id, as each handler does first.
 */
final class Meter implements Log {
  /** As long as one of Lambda's. */
  private static final String REQUEST_ID = new UUID(0, 0).toString();

  private final Scheduler scheduler;
  private final Template template;
  private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
  private final JsonLog log;
  private final Map<Scheduler.Actor, Invoked> invocations = new LinkedHashMap<>();
  private final Set<Metric> published = EnumSet.noneOf(Metric.class);

  Meter(World world, Template template) {
    this.scheduler = world.scheduler();
    this.template = template;
    this.log =
        new JsonLog(new PrintStream(lines, true, StandardCharsets.UTF_8), scheduler, "Baton/baton");
    world.copyLogTo(this);
    world
        .faults()
        .add(
            call -> {
              charge(usageOf(call));
              return Optional.empty();
            });
  }

  /** Does nothing outside an invocation, as for an agent's calls to its own machine. */
  void charge(Usage usage) {
    Scheduler.Actor actor = scheduler.current();
    if (actor != null) {
      invocations.computeIfPresent(
          actor, (same, it) -> new Invoked(it.function(), it.step(), it.usage().plus(usage)));
    }
  }

  /** The invocations that have ended since the last time. */
  List<Invoked> take() {
    List<Invoked> ended = new ArrayList<>();
    invocations.entrySet().removeIf(it -> it.getKey().isDone() && ended.add(timed(it.getValue())));
    return ended;
  }

  /** A month of each metric that has been published. */
  Usage metrics() {
    return Usage.of(Unit.METRIC_MONTH, published.size());
  }

  @Override
  public void metrics(Map<Metric, Integer> values) {
    published.addAll(values.keySet());
    log.metrics(values);
    chargeLine();
  }

  @Override
  public void write(Level level, String message) {
    log.write(level, message);
    chargeLine();
  }

  @Override
  public void event(String message, Supplier<Map<String, ?>> fields) {
    log.event(message, fields);
    chargeLine();
    if (message.equals("step")) {
      charge(Usage.of(Unit.STEP, 1));
    }
  }

  @Override
  public <T> T within(Map<String, ?> fields, Supplier<T> work) {
    Map<String, Object> scope = new HashMap<>(fields);
    Scheduler.@Nullable Actor actor = scheduler.current();
    if (actor != null && scope.replace("requestId", REQUEST_ID) != null) {
      invocations.putIfAbsent(actor, begun(actor.name().replaceFirst("-\\d+$", "")));
    }
    if (actor != null && fields.get("step") instanceof String step) {
      invocations.computeIfPresent(
          actor,
          (same, it) -> it.step().isEmpty() ? new Invoked(it.function(), step, it.usage()) : it);
    }
    return log.within(scope, work);
  }

  private void chargeLine() {
    charge(Usage.of(Unit.LOG_BYTE, lines.size()));
    lines.reset();
  }

  private Invoked timed(Invoked it) {
    double seconds = it.usage().get(Unit.MILLISECOND) / 1000;
    Usage usage = it.usage().plus(Unit.GB_SECOND, seconds * template.gigabytes(it.function()));
    return new Invoked(it.function(), it.step(), usage);
  }

  private static Invoked begun(String function) {
    Usage usage =
        taking(Assumed.INVOCATION_MILLIS)
            .plus(Unit.INVOCATION, 1)
            .plus(Unit.LOG_BYTE, Assumed.INVOCATION_LOG_BYTES);
    Usage gateway = Usage.of(Unit.API_REQUEST, 1).plus(Unit.LOG_BYTE, Assumed.ACCESS_LOG_BYTES);
    return new Invoked(function, "", function.equals("api") ? usage.plus(gateway) : usage);
  }

  /** The table's units are {@link MeteredDynamo}'s to count. */
  private static Usage usageOf(Call call) {
    if (call.port() == Call.Port.QUEUE) {
      return taking(Assumed.SQS_MILLIS).plus(Unit.SQS_REQUEST, Assumed.REQUESTS_A_MESSAGE);
    }
    if (call.port() == Call.Port.PROVIDER) {
      return taking(Assumed.PROVIDER_MILLIS);
    }
    if (call.is("\\w+ secrets? .*")) {
      return taking(Assumed.S3_OR_SSM_MILLIS).plus(Unit.KMS_REQUEST, 1);
    }
    if (call.is("\\w+ blobs? .*")) {
      return taking(Assumed.S3_OR_SSM_MILLIS)
          .plus(call.is("get .*") ? Unit.S3_GET : Unit.S3_PUT, 1);
    }
    return taking(call.is("delete \\d+ blobs") ? Assumed.S3_OR_SSM_MILLIS : Assumed.DYNAMO_MILLIS);
  }

  private static Usage taking(int millis) {
    return Usage.of(Unit.MILLISECOND, millis);
  }
}
