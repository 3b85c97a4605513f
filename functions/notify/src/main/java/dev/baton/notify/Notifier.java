package dev.baton.notify;

import dev.baton.capacity.contract.CapacityWatch;
import dev.baton.deploy.contract.DeployWatch;
import dev.baton.move.contract.MoveWatch;
import dev.baton.notify.contract.Webhook;
import dev.baton.notify.contract.WebhookWatch;
import dev.baton.notify.contract.Webhooks;
import dev.baton.notify.send.Courier;
import dev.baton.notify.send.Sender;
import dev.baton.shared.Metric;
import dev.baton.shared.Platform;
import dev.baton.shared.attention.Attention;
import dev.baton.shared.attention.Census;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.attention.Topic;
import dev.baton.shared.attention.Watch;
import dev.baton.shared.box.Roster;
import dev.baton.shared.plane.Halts;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import dev.baton.terraform.contract.TerraformWatch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One pass. Its parts fail apart, and any of them may be killed, or run twice at once. */
final class Notifier {
  /** What is left for the deliveries, however much there is to queue. */
  private static final Duration FOR_SENDING = Sender.TIMEOUT.plusSeconds(8);

  private static final Duration FOR_ONE_ATTEMPT = Sender.TIMEOUT.plusSeconds(3);
  private static final Duration SPARE = Duration.ofSeconds(5);

  private final Platform platform;
  private final Halts halts;
  private final Webhooks webhooks;
  private final Attention attention;
  private final Census census;
  private final Addresser addresser;
  private final Courier courier;
  private final Clearance clearance;

  Notifier(Platform platform, SecretStore secrets, Sender sender) {
    Roster roster = new Roster(platform, secrets);
    List<Watch> watches =
        List.of(
            new DeployWatch(platform),
            new MoveWatch(platform, roster),
            new TerraformWatch(platform),
            new CapacityWatch(platform),
            new WebhookWatch(platform));
    this.platform = platform;
    this.halts = new Halts(platform);
    this.webhooks = new Webhooks(platform);
    this.attention = new Attention(platform, roster, watches);
    this.census = new Census(platform, watches);
    this.addresser = new Addresser(platform);
    this.courier = new Courier(platform, secrets, sender);
    this.clearance = new Clearance(platform, secrets);
  }

  /** Returns how many of its parts failed. */
  int pass(Supplier<Duration> timeLeft, Crew crew) {
    if (halts.isHalted()) {
      return 0;
    }
    Parts parts = new Parts();
    BooleanSupplier mayQueue = () -> timeLeft.get().compareTo(FOR_SENDING) > 0;
    BooleanSupplier maySend =
        () -> timeLeft.get().compareTo(FOR_ONE_ATTEMPT) > 0 && !halts.isHalted();
    BooleanSupplier mayTidy = () -> timeLeft.get().compareTo(SPARE) > 0;
    parts.run("spreading news", () -> addresser.spreadNews(mayQueue));
    parts.run("looking for concerns", () -> look(parts, mayQueue));
    parts.run("delivering", () -> deliver(parts, maySend, crew));
    parts.run("counting flags", () -> census.advance(mayTidy));
    return parts.failed.get();
  }

  private void look(Parts parts, BooleanSupplier hasTime) {
    Attention.Report report = attention.look();
    List<Concern> concerns = report.concerns();
    platform
        .log()
        .metrics(
            Map.of(
                Metric.OPERATIONS_WAITING, count(concerns, Topic::isWait),
                Metric.OPERATIONS_OVERDUE, count(concerns, Topic.OPERATION_OVERDUE::equals)));
    for (Webhook webhook : webhooks.active()) {
      parts.run("queueing for " + webhook.id(), () -> addresser.tell(webhook, concerns, hasTime));
    }
    report.spent().stream().limit(100).forEach(new Table(platform)::delete);
  }

  private void deliver(Parts parts, BooleanSupplier maySend, Crew crew) {
    crew.runAll(
        webhooks.all().stream()
            .<Runnable>map(
                row -> () -> parts.run("serving " + row.value().id(), () -> serve(row, maySend)))
            .toList());
  }

  private void serve(Row<Webhook> row, BooleanSupplier maySend) {
    if (row.value().active()) {
      courier.serve(row.value(), maySend);
    } else {
      clearance.attend(row);
    }
  }

  private static int count(List<Concern> concerns, Predicate<Topic> counted) {
    return (int) concerns.stream().map(Concern::type).filter(counted).count();
  }

  /** Keeps a failure to the part that met it. */
  private final class Parts {
    final AtomicInteger failed = new AtomicInteger();

    void run(String doing, Runnable part) {
      try {
        part.run();
      } catch (RuntimeException e) {
        failed.incrementAndGet();
        platform.log().failure(doing, e);
      }
    }
  }
}
