package dev.baton.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.cli.output.BundleText;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.cli.output.OperationText;
import dev.baton.cli.output.Output;
import dev.baton.cli.output.Text;
import dev.baton.shared.Durations;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Shows one operation's progress until it ends or needs a person. It only reads. */
public final class Follower {
  private static final Duration FASTEST = Duration.ofMillis(200);
  private static final Duration SLOWEST = Duration.ofSeconds(2);
  private static final Duration SLOWEST_WHILE_QUEUED = Duration.ofSeconds(30);
  private static final Duration SHORTEST_TRY = Duration.ofSeconds(2);
  private static final Duration LONGEST_TRY = Duration.ofSeconds(15);
  private static final Set<String> REFUSALS = Set.of("needs_adopt", "adopt_refused", "slots_full");

  private final ApiClient api;
  private final Transport transport;
  private final Output output;
  private final String id;
  private final Set<String> warnings = new HashSet<>();
  private final JsonNode firstWarnings;
  private volatile JsonNode operation;
  private long sequence;
  private boolean cutOff;
  private boolean introduced;
  private String resume;
  private Function<JsonNode, String> advice = unused -> "";

  Follower(ApiClient api, Transport transport, Output output, JsonNode operation) {
    this.api = api;
    this.transport = transport;
    this.output = output;
    this.id = Text.of(operation, "id");
    this.operation = operation;
    this.firstWarnings = operation.path("warnings");
    this.resume = "baton op wait " + id;
  }

  /** Sets what to add to every outcome but success, given the operation as last seen. */
  public Follower advising(Function<JsonNode, String> words) {
    advice = words.andThen(text -> "\n" + text);
    return this;
  }

  /** Sets how to go on with an operation that needs more than being waited for. */
  public Follower resumingBy(String words) {
    resume = words;
    return this;
  }

  /** Follows, and prints the outcome. */
  public Exit follow(Deadline deadline) {
    await(deadline);
    return conclude();
  }

  /** Prints the outcome of {@link #await}. */
  public Exit conclude() {
    if (!isRunning()) {
      return report();
    }
    leave("The timeout has passed.");
    return Exit.UNREACHABLE;
  }

  /** Prints progress only, and returns the latest document, which says running on a timeout. */
  public JsonNode await(Deadline deadline) {
    return await(deadline, unused -> false);
  }

  /** Also returns as soon as the running operation meets the condition. */
  public JsonNode await(Deadline deadline, Predicate<JsonNode> enough) {
    output.onInterrupt(() -> leave("Detached."));
    if (!introduced) {
      output.note("Following " + OperationText.name(operation) + " (Ctrl-C detaches)");
      introduced = true;
    }
    Duration pause = FASTEST;
    while (true) {
      long before = sequence;
      poll(deadline);
      if (!isRunning() || enough.test(operation) || deadline.hasPassed()) {
        return operation;
      }
      pause =
          sequence > before
              ? FASTEST
              : Durations.clamp(pause.plus(pause.dividedBy(4)), FASTEST, slowest());
      deadline.sleep(pause);
    }
  }

  /** Prints the operation as it stands, without following it. */
  public Exit report() {
    showWarnings();
    Optional<JsonNode> plan = api.planOf(operation);
    if (plan.isPresent()) {
      output.result(
          operation.<ObjectNode>deepCopy().set("plan", plan.get()), BundleText.plan(plan.get()));
      return Exit.DONE;
    }
    Exit exit =
        switch (Text.of(operation, "state")) {
          case "succeeded", "running" -> Exit.DONE;
          case "waiting" -> Exit.WAITING;
          default -> wasRefused() ? Exit.REFUSED : Exit.FAILED;
        };
    Text summary = OperationText.summary(operation).field("next", isRunning() ? resume : "");
    if (exit == Exit.DONE) {
      output.result(operation, summary.toString());
    } else {
      output.problem(operation, summary + advice.apply(operation));
    }
    return exit;
  }

  /** Reads the operation first, so that the events that follow reach at least as far. */
  private void poll(Deadline deadline) {
    try {
      operation = withFirstWarnings(send(Call.get(Call.operationPath(id), "id"), deadline));
      showEvents(deadline);
      showWarnings();
    } catch (Setback setback) {
      if (!cutOff && isRunning() && !deadline.hasPassed()) {
        output.note(
            "The control plane is unreachable; still trying ("
                + setback.failure().getMessage()
                + ")");
        cutOff = true;
      }
    } catch (Failure failure) {
      if (isRunning()) {
        throw failure.advising(
            "Stopped following. To resume: " + resume + advice.apply(operation), "operation", id);
      }
      output.note("The timeline cannot be read: " + failure.getMessage());
    }
  }

  /** The reply to a request can warn its caller of something that the operation does not store. */
  private JsonNode withFirstWarnings(JsonNode latest) {
    for (JsonNode warning : firstWarnings) {
      if (latest.path("warnings").valueStream().noneMatch(warning::equals)) {
        latest.withArrayProperty("warnings").add(warning);
      }
    }
    return latest;
  }

  private void showEvents(Deadline deadline) throws Setback {
    long before;
    JsonNode page;
    do {
      before = sequence;
      page = send(ApiClient.eventsAfter(id, sequence), deadline);
      if (cutOff) {
        output.note("The control plane is back.");
        cutOff = false;
      }
      for (JsonNode event : page.path("events")) {
        if (event.path("sequence").asLong() > sequence) {
          sequence = event.path("sequence").asLong();
          output.note(OperationText.event(operation, event));
        }
      }
    } while (page.path("more").asBoolean() && sequence > before);
  }

  private void showWarnings() {
    for (JsonNode warning : operation.path("warnings")) {
      if (warnings.add(warning.asText())) {
        output.warn(warning.asText());
      }
    }
  }

  private JsonNode send(Call call, Deadline deadline) throws Setback {
    return transport.send(call, deadline.left(SHORTEST_TRY, LONGEST_TRY));
  }

  private void leave(String why) {
    output.problem(
        operation,
        why + " The operation was not aborted. To resume: " + resume + advice.apply(operation));
  }

  /** Some obstacles only an operation can see, and it then stops before any change. */
  private boolean wasRefused() {
    return operation.path("result").path("refused").asBoolean()
        || REFUSALS.contains(Text.of(operation.path("error"), "code"));
  }

  /** A wait for capacity lasts days, and each poll is two invocations of the API. */
  private Duration slowest() {
    return Text.of(operation, "step").equals("queued") ? SLOWEST_WHILE_QUEUED : SLOWEST;
  }

  private boolean isRunning() {
    return Text.of(operation, "state").equals("running");
  }
}
