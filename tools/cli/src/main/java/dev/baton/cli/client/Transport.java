package dev.baton.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.io.ApiCall;
import java.io.IOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Objects;

/** Sends a call once, and tells a request that cannot have arrived from one that may have. */
final class Transport {
  private static final Duration TO_CONNECT = Duration.ofSeconds(3);

  static {
    // Otherwise a POST whose reply is lost is sent again unseen, and the loss goes unnoticed.
    System.setProperty("sun.net.http.retryPost", "false");
  }

  private final Endpoint endpoint;

  Transport(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  /** Returns a successful reply, and throws a {@link Failure} for one that is final. */
  JsonNode send(Call call, Duration timeout) throws Setback {
    ApiCall request = connect(call, timeout);
    try {
      ApiCall.Answer answer = request.exchange();
      return new Reply(answer.status(), ReplyBody.parse(answer.body())).open(call, endpoint);
    } catch (ApiCall.Oversized e) {
      return new Reply(e.status(), MissingNode.getInstance()).open(call, endpoint);
    } catch (IOException e) {
      throw new Setback(Setback.Kind.UNCERTAIN, unreachable("got no reply from", e));
    }
  }

  private ApiCall connect(Call call, Duration timeout) throws Setback {
    URI url = URI.create(endpoint.url() + call.path());
    String body = call.body() == null ? "" : Json.write(call.body());
    try {
      ApiCall request =
          new ApiCall(call.method(), url, endpoint.token(), body, TO_CONNECT, timeout);
      if (call.key() != null) {
        request.header("Idempotency-Key", call.key());
      }
      request.connect();
      return request;
    } catch (IOException e) {
      throw new Setback(Setback.Kind.NOT_CONNECTED, unreachable("cannot reach", e));
    }
  }

  private Failure unreachable(String what, IOException cause) {
    String reason =
        cause instanceof UnknownHostException
            ? "no such host"
            : Objects.requireNonNullElse(cause.getMessage(), "the connection failed");
    return new Failure(
        Exit.UNREACHABLE,
        "unreachable",
        "%s the control plane at %s: %s".formatted(what, endpoint, Names.oneLine(reason, 200)));
  }
}
