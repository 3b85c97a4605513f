package dev.baton.capacity.google;

import dev.baton.shared.io.ProviderWire;
import java.time.Duration;
import java.util.List;

/** Google over HTTP. */
public final class HttpGoogle implements GoogleTransport {
  private static final int MAX_REPLY_BYTES = 32 << 20;

  private final ProviderWire wire = new ProviderWire(MAX_REPLY_BYTES);

  @Override
  public Reply send(Call call, Duration timeout) {
    return sendAll(List.of(call), timeout).get(0);
  }

  @Override
  public List<Reply> sendAll(List<Call> calls, Duration timeout) {
    List<ProviderWire.Call> requests =
        calls.stream()
            .map(it -> new ProviderWire.Call(it.method(), it.url(), it.headers(), it.body()))
            .toList();
    return wire.sendAll(requests, timeout).stream().map(HttpGoogle::reply).toList();
  }

  private static Reply reply(ProviderWire.Result result) {
    if (result instanceof ProviderWire.Reply whole) {
      return new Reply(whole.status(), whole.body());
    }
    boolean unsent = result instanceof ProviderWire.Silence silence && !silence.mayHaveLanded();
    return new Reply(unsent ? Reply.NOT_SENT : Reply.UNANSWERED, "");
  }
}
