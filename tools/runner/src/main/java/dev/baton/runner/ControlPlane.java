package dev.baton.runner;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.io.ApiCall;
import dev.baton.terraform.contract.model.Assignment;
import dev.baton.terraform.contract.model.Links;
import dev.baton.terraform.contract.model.Progress;
import dev.baton.terraform.contract.model.Report;
import dev.baton.terraform.contract.model.State;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** The runner's calls. Each tries once, and may be repeated. */
final class ControlPlane {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final Duration PATIENCE = Duration.ofHours(1);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(3);
  private static final Set<Integer> FINAL = Set.of(400, 403, 404, 409, 413);

  private final Settings settings;
  private final Stop stop;
  private final String runner = UUID.randomUUID().toString();

  /** The job is closed, or is another runner's. */
  static final class Over extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** The control plane would give the same answer again. */
  static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refused(String message) {
      super(message);
    }
  }

  ControlPlane(Settings settings, Stop stop) {
    this.settings = settings;
    this.stop = stop;
  }

  /** Repeats the work for as long as it fails in a way that may pass, for up to an hour. */
  static <T> T persist(Supplier<T> work) {
    Instant end = Instant.now().plus(PATIENCE);
    for (int failures = 0; ; failures++) {
      try {
        return work.get();
      } catch (TransientFailure e) {
        if (Instant.now().isAfter(end)) {
          throw new Lost("gave up after " + Durations.format(PATIENCE) + ": " + e.getMessage());
        }
      }
      Waits.pause(Durations.doubled(FIRST_PAUSE, failures, LONGEST_PAUSE));
    }
  }

  /** A repeat gives fresh URLs. */
  Assignment begin() {
    return read(call("POST", "begin", Map.of("runner", runner)), Assignment.class, "module");
  }

  JsonNode progress(Progress progress) {
    return call("POST", "progress", progress);
  }

  JsonNode destroying() {
    return call("POST", "destroying", Map.of());
  }

  Links links(List<String> parts) {
    return read(call("POST", "uploads", Map.of("parts", parts)), Links.class, "put");
  }

  void save(State state) {
    call("PUT", "state", state);
  }

  JsonNode report(Report report) {
    return call("PUT", "report", report);
  }

  private JsonNode call(String method, String route, Object body) {
    int status;
    JsonNode reply;
    try {
      URI url = URI.create(settings.url() + "/v1/runner/" + route);
      ApiCall.Answer answer =
          new ApiCall(method, url, settings.token(), Json.write(body), TIMEOUT, TIMEOUT).exchange();
      status = answer.status();
      reply = Json.parse(answer.body());
    } catch (JsonProcessingException e) {
      throw unreadable();
    } catch (IOException e) {
      throw new TransientFailure(
          "the control plane did not answer (" + e.getClass().getSimpleName() + ")");
    }
    if (status / 100 == 2 && reply.isObject()) {
      return reply;
    }
    // Only the control plane's own errors are final: a gateway's may pass.
    String code = reply.at("/error/code").asText();
    if (code.equals("job_taken") || (status == 401 && !code.isEmpty())) {
      stop.ask(Stop.Why.CLOSED);
      throw new Over();
    }
    if (FINAL.contains(status) && !code.isEmpty()) {
      throw new Refused(reply.at("/error/message").asText());
    }
    throw new TransientFailure("the control plane answered " + status);
  }

  private static <T> T read(JsonNode reply, Class<T> type, String required) {
    if (!reply.hasNonNull(required)) {
      throw unreadable();
    }
    try {
      return Json.read(reply, type);
    } catch (IllegalArgumentException e) {
      throw unreadable();
    }
  }

  private static TransientFailure unreadable() {
    return new TransientFailure("the answer is not one that this runner can read");
  }
}
