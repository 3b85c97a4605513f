package dev.baton.deploy.fly;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import dev.baton.shared.Names;
import dev.baton.shared.engine.Timing;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes single calls for one app and one step, and sorts out what their answers mean. */
final class Caller {
  private static final Duration CALL_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration LEAST_TIMEOUT = Duration.ofSeconds(1);
  private static final Duration BATCH_TIMEOUT = Duration.ofSeconds(3);
  private static final int MAX_DETAIL = 300;

  private final FlyAccess access;
  private final String app;
  private final Pacer pacer;
  private final InstantSource clock;
  private final Instant deadline;

  /**
   * A call.
   *
   * @param action as a verb, for messages and for the rate limit
   * @param machine empty for a call on the app
   * @param path below the app
   */
  record Call(
      String action,
      String machine,
      String method,
      String path,
      @Nullable String nonce,
      @Nullable JsonNode body) {
    @Override
    public String toString() {
      return (action + " " + machine).strip();
    }
  }

  Caller(FlyAccess access, String app, Pacer pacer, InstantSource clock, Instant deadline) {
    this.access = access;
    this.app = app;
    this.pacer = pacer;
    this.clock = clock;
    this.deadline = deadline;
  }

  /** Throws {@link NotYet} unless the call may go out now. */
  void requireTurn(String action, String machine) {
    Instant now = clock.instant();
    Duration delay = pacer.delay(action, machine, now);
    if (!delay.isZero() || now.plus(LEAST_TIMEOUT).isAfter(deadline)) {
      throw new NotYet(delay);
    }
  }

  /** Sends a call whose reply has nothing to say. */
  void send(Call call) {
    exchange(call);
  }

  /** Sends a call and reads its reply. A success that cannot be read is as good as no answer. */
  <T> T ask(Call call, Function<JsonNode, Optional<T>> reader) {
    FlyTransport.Reply reply = exchange(call);
    return parse(reply.body())
        .flatMap(reader)
        .orElseThrow(
            () ->
                new FlyException(
                    "Fly's answer to " + call + " was not the JSON that it should be",
                    reply.status(),
                    true,
                    Duration.ZERO));
  }

  /**
   * Sends calls that are safe to repeat, side by side. Returns, by machine, the replies that were a
   * success.
   */
  Map<String, JsonNode> askAll(List<Call> calls) {
    Instant now = clock.instant();
    List<Call> allowed =
        Lists.without(calls, it -> !pacer.delay(it.action(), it.machine(), now).isZero());
    Map<String, JsonNode> replies = new HashMap<>();
    String token = token();
    if (clock.instant().plus(BATCH_TIMEOUT).isAfter(deadline)) {
      return replies;
    }
    List<FlyTransport.Result> results =
        access
            .transport()
            .sendAll(allowed.stream().map(it -> request(it, token)).toList(), BATCH_TIMEOUT);
    for (int i = 0; i < results.size(); i++) {
      Call call = allowed.get(i);
      pacer.count(call.action(), call.machine(), clock.instant());
      if (results.get(i) instanceof FlyTransport.Reply reply && reply.status() / 100 == 2) {
        parse(reply.body()).ifPresent(json -> replies.put(call.machine(), json));
      }
    }
    return replies;
  }

  private FlyTransport.Call request(Call call, String token) {
    Map<String, String> headers = new TreeMap<>();
    headers.put("authorization", "Bearer " + token);
    headers.put("content-type", "application/json");
    if (call.nonce() != null) {
      headers.put("fly-machine-lease-nonce", call.nonce());
    }
    String body = call.body() == null ? null : call.body().toString();
    String parent = app.isEmpty() ? "/v1" : "/v1/apps/" + app;
    return new FlyTransport.Call(call.method(), parent + call.path(), headers, body);
  }

  private FlyTransport.Reply exchange(Call call) {
    String token = token();
    FlyTransport.Call request = request(call, token);
    requireTurn(call.action(), call.machine());
    // A create pulls the image, so it gets all the time that the step has.
    Duration left = Duration.between(clock.instant(), deadline);
    FlyTransport.Result result =
        access
            .transport()
            .send(
                request,
                Durations.clamp(
                    left,
                    LEAST_TIMEOUT,
                    call.path().equals("/machines") && call.body() != null
                        ? Timing.STEP_BUDGET
                        : CALL_TIMEOUT));
    pacer.count(call.action(), call.machine(), clock.instant());
    if (result instanceof FlyTransport.Silence silence) {
      String message = "Fly did not answer " + call + ": " + silence.why();
      throw new FlyException(message, 0, silence.sent(), Duration.ZERO);
    }
    FlyTransport.Reply reply = (FlyTransport.Reply) result;
    if (reply.status() == 401 || reply.status() == 403) {
      access.secrets().forget(FlyAccess.TOKEN);
    }
    if (reply.status() / 100 != 2) {
      throw failure(call, reply, token);
    }
    return reply;
  }

  private String token() {
    return access
        .secrets()
        .get(FlyAccess.TOKEN)
        .map(String::strip)
        .filter(token -> token.matches("[\\x20-\\x7e]+"))
        .orElseThrow(
            () ->
                new FlyException(
                    "The secret " + FlyAccess.TOKEN + " is not set to a Fly token",
                    401,
                    false,
                    Duration.ZERO));
  }

  private static FlyException failure(Call call, FlyTransport.Reply reply, String token) {
    int status = reply.status();
    String detail = detail(call, reply).replace(token, "[token]");
    detail = call.nonce() == null ? detail : detail.replace(call.nonce(), "[nonce]");
    String message = "Fly answered %d to %s".formatted(status, call);
    String seconds = requireNonNullElse(reply.retryAfter(), "");
    return new FlyException(
        detail.isBlank() ? message : message + ": " + Names.oneLine(detail, MAX_DETAIL),
        status,
        status == 408 || status >= 500,
        Duration.ofSeconds(seconds.matches("\\d{1,4}") ? Long.parseLong(seconds) : 0));
  }

  /** What Fly says about a lease is left out, since it could quote the holder's nonce. */
  private static String detail(Call call, FlyTransport.Reply reply) {
    String said =
        parse(reply.body())
            .map(json -> json.path("error").asText(json.path("message").asText("")))
            .orElse("");
    boolean aboutLease =
        call.path().contains("/lease") || said.matches("(?is).*\\b(lease|nonce).*");
    return aboutLease && !call.machine().isEmpty() ? "" : said;
  }

  private static Optional<JsonNode> parse(String body) {
    try {
      return Optional.of(Json.parse(body));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }
}
