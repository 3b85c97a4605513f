package dev.baton.agent.linux;

import dev.baton.agent.port.Transport;
import dev.baton.shared.io.ApiCall;
import java.net.URI;
import java.time.Duration;

/** Reaches the API over HTTP, with a limit on each whole exchange. */
final class HttpTransport implements Transport {
  private static final Duration TO_CONNECT = Duration.ofSeconds(5);
  private static final Duration SILENCE = Duration.ofSeconds(35);
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private final String url;

  HttpTransport(String url) {
    this.url = url;
  }

  @Override
  public Transport.Answer send(String method, String path, String bearer, String body) {
    return Io.get(
        "reach the control plane at " + url,
        () -> {
          ApiCall call =
              new ApiCall(method, URI.create(url + path), bearer, body, TO_CONNECT, SILENCE);
          ApiCall.Answer answer = Limited.call(LIMIT, call::exchange, call::abandon);
          return new Transport.Answer(answer.status(), answer.body());
        });
  }
}
