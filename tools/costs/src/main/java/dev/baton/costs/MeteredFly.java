package dev.baton.costs;

import static java.util.Objects.requireNonNullElse;

import dev.baton.deploy.fly.FlyTransport;
import dev.baton.simulator.Scheduler;
import dev.baton.standin.model.MachinesApi;
import dev.baton.standin.model.Request;
import dev.baton.standin.model.Response;
import java.time.Duration;
import java.util.List;

/**
 * Carries calls to the Machines stand-in, and bills the wait. The simulator's own transport would
 * do for one app only.
 */
record MeteredFly(MachinesApi fly, Scheduler scheduler, Meter meter) implements FlyTransport {
  @Override
  public Result send(Call call, Duration timeout) {
    return sendAll(List.of(call), timeout).get(0);
  }

  @Override
  public List<Result> sendAll(List<Call> calls, Duration timeout) {
    meter.charge(Usage.of(Unit.MILLISECOND, Assumed.PROVIDER_MILLIS));
    scheduler.sleep(Duration.ofMillis(Assumed.PROVIDER_MILLIS));
    return calls.stream().map(this::answer).toList();
  }

  private Result answer(Call call) {
    String body = requireNonNullElse(call.body(), "");
    Response response = fly.handle(new Request(call.method(), call.path(), call.headers(), body));
    return new Reply(response.status(), response.body(), response.headers().get("retry-after"));
  }
}
