package dev.baton.deploy.fly;

import dev.baton.shared.io.ProviderWire;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/** The Machines API over HTTP. */
public final class HttpTransport implements FlyTransport {
  public static final URI FLY = URI.create("https://api.machines.dev");

  private static final int MAX_REPLY_BYTES = 64 * 1024 * 1024;

  private final String base;
  private final ProviderWire wire = new ProviderWire(MAX_REPLY_BYTES);

  /** Takes the address without {@code /v1}. */
  public HttpTransport(URI base) {
    this.base = base.toString().replaceAll("/+$", "");
  }

  @Override
  public Result send(Call call, Duration timeout) {
    return sendAll(List.of(call), timeout).get(0);
  }

  @Override
  public List<Result> sendAll(List<Call> calls, Duration timeout) {
    return wire.sendAll(calls.stream().map(this::addressed).toList(), timeout).stream()
        .map(HttpTransport::resultOf)
        .toList();
  }

  private ProviderWire.Call addressed(Call call) {
    return new ProviderWire.Call(
        call.method(), URI.create(base + call.path()), call.headers(), call.body());
  }

  private static Result resultOf(ProviderWire.Result result) {
    if (result instanceof ProviderWire.Silence silence) {
      return new Silence(silence.mayHaveLanded(), silence.why());
    }
    ProviderWire.Reply reply = (ProviderWire.Reply) result;
    return new Reply(
        reply.status(), reply.body(), reply.headers().firstValue("retry-after").orElse(null));
  }
}
