package dev.baton.costs;

import static java.util.Objects.requireNonNull;

import com.amazonaws.services.lambda.runtime.RequestHandler;
import dev.baton.deploy.DeployHandler;
import dev.baton.deploy.contract.Kinds;
import dev.baton.deploy.fly.FlyAccess;
import dev.baton.notify.NotifyHandler;
import dev.baton.notify.send.Sender;
import dev.baton.reaper.ReaperHandler;
import dev.baton.shared.Retention;
import dev.baton.shared.aws.DynamoStore;
import dev.baton.shared.engine.Workers;
import dev.baton.shared.lambda.Invocation;
import dev.baton.shared.store.Key;
import dev.baton.shared.store.Store;
import dev.baton.simulator.World;
import dev.baton.simulator.deploy.SimulatedFly;
import dev.baton.simulator.whole.WholeWorld;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All eight functions in a simulated world without faults, on the DynamoDB adapter and a meter. */
final class MeteredPlane implements AutoCloseable {
  private static final long SEED = 1;
  private static final Duration MINUTE = Duration.ofMinutes(1);

  /** Long enough for agents to slow down again. */
  private static final Duration AFTERMATH = Duration.ofSeconds(15);

  private final WholeWorld whole;
  private final World world;
  private final Meter meter;
  private @Nullable MeteredDynamo dynamo;
  private NotifyHandler notifier;

  MeteredPlane(Template template) {
    whole = WholeWorld.seeded(SEED, this::adapterOn);
    world = whole.world();
    meter = new Meter(world, template);
    var fly = new MeteredFly(whole.deploys().fly().api(), world.scheduler(), meter);
    var access = new FlyAccess(fly, unused -> Optional.of(SimulatedFly.TOKEN));
    world.plug(Kinds.QUEUE, new DeployHandler(world.platform(), Workers.ANONYMOUS, access));
    notifier = newNotifier();
    notifyEachMinute();
  }

  WholeWorld whole() {
    return whole;
  }

  Meter meter() {
    return meter;
  }

  /** The invocations that some work takes. */
  List<Invoked> during(Runnable work) {
    meter.take();
    work.run();
    return meter.take();
  }

  List<Invoked> restFor(Duration time) {
    return during(() -> world.runFor(time));
  }

  /** Runs operations to their end. */
  Cost costOf(Runnable operations) {
    world.runFor(AFTERMATH);
    Set<Key> before = requireNonNull(dynamo).rows().keySet();
    List<Invoked> invocations =
        during(
            () -> {
              operations.run();
              world.runFor(AFTERMATH);
            });
    return new Cost(invocations, historySince(before));
  }

  /** Runs the reaper and the notify function once more than their schedule would. */
  void runScheduledAfter(Duration delay) {
    world.scheduler().after(delay, () -> invoke("reaper", new ReaperHandler(world.platform())));
    world.scheduler().after(delay, () -> invoke("notify", notifier));
  }

  /** The next pass meets a new environment, as it does every few hours on Lambda. */
  void restartNotifier() {
    notifier = newNotifier();
  }

  @Override
  public void close() {
    whole.close();
  }

  private Store adapterOn(Store store) {
    dynamo = new MeteredDynamo(store, this::charge);
    return new DynamoStore(dynamo, "baton");
  }

  private void charge(Usage usage) {
    meter.charge(usage);
  }

  private Usage historySince(Set<Key> before) {
    double months = (double) Retention.DEFAULT.period().toHours() / Assumed.MONTH.toHours();
    return requireNonNull(dynamo).rows().entrySet().stream()
        .filter(row -> !before.contains(row.getKey()))
        .map(Map.Entry::getValue)
        .map(
            row ->
                DynamoUnits.write(row, Map.of(), true)
                    .plus(Unit.TABLE_BYTE_MONTH, DynamoUnits.storedSize(row) * months))
        .reduce(Usage.NONE, Usage::plus);
  }

  private NotifyHandler newNotifier() {
    return new NotifyHandler(
        world.platform(),
        world.secrets(),
        (target, headers, body) -> new Sender.Answered(200, null),
        jobs -> jobs.forEach(Runnable::run));
  }

  private void notifyEachMinute() {
    invoke("notify", notifier);
    world.scheduler().after(MINUTE, this::notifyEachMinute);
  }

  private void invoke(String name, RequestHandler<Map<String, Object>, ?> function) {
    world.spawn(
        name, () -> function.handleRequest(Map.of(), new Invocation(world.scheduler())), () -> {});
  }
}
