package dev.baton.move.contract.order;

import static java.util.Objects.requireNonNullElse;

import dev.baton.move.contract.model.InstanceSpec;
import dev.baton.move.contract.record.Instance;
import dev.baton.move.contract.record.Instances;
import dev.baton.move.contract.record.Seat;
import dev.baton.move.contract.record.Snapshot;
import dev.baton.move.contract.record.Standing;
import dev.baton.shared.Durations;
import dev.baton.shared.Hashes;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.box.Box;
import dev.baton.shared.box.Member;
import dev.baton.shared.box.Roster;
import dev.baton.shared.box.Routers;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each operation requires. It only reads, so a refusal from here has written nothing. */
public final class Rules {
  private final Platform platform;
  private final Roster roster;
  private final Routers routers;
  private final Instances instances;

  public Rules(Platform platform, Roster roster) {
    this.platform = platform;
    this.roster = roster;
    this.routers = new Routers(platform, roster);
    this.instances = new Instances(new Table(platform));
  }

  /**
   * The incarnation derives from the operation, so it is the same for a repeat and for nothing
   * else.
   */
  public Proposal create(String operation, InstanceSpec spec, String app, String boxName) {
    String name = spec.name();
    Optional<Standing> earlier = instances.find(name);
    if (earlier.flatMap(Standing::seat).isPresent()) {
      throw Refusal.conflict(
          "exists", "the instance " + name + " exists: change it with `baton instance update`");
    }
    Box box = target(boxName);
    String incarnation = "inc-" + Hashes.sha256(operation).substring(0, 16);
    var identity = new Instance.Identity(name, app, incarnation, platform.now());
    String vault = earlier.map(it -> it.record().vault()).orElseGet(platform::newId);
    Job job =
        new Job(
            identity,
            vault,
            spec,
            null,
            new Job.Goal(box.member(), box.region(), null, null),
            routers.all());
    return propose(job, "%s would start on %s with no data.".formatted(name, boxName));
  }

  public Proposal update(Standing now, InstanceSpec spec) {
    Seat seat = working(now);
    String app = now.record().identity().app();
    if (spec.app() != null && !spec.app().equals(app)) {
      throw Refusal.conflict(
          "other_app", now.name() + " belongs to the app " + app + ", and cannot change apps");
    }
    return propose(
        job(now, spec, null, routers.all()),
        "%s would restart on %s.".formatted(now.name(), seat.box()));
  }

  public Proposal delete(Standing now) {
    if (!roster.isFenced(now.seated().member())) {
      working(now);
    }
    String retain = Durations.format(now.record().spec().retain());
    return propose(
        job(now, now.record().spec(), null, routers.all()),
        "%s would stop, and its data be kept for %s.".formatted(now.name(), retain));
  }

  public Proposal snapshot(Standing now) {
    working(now);
    return propose(
        job(now, now.record().spec(), null, List.of()),
        now.name() + " would be frozen briefly, and its data saved.");
  }

  public Proposal upkeep(Standing now) {
    List<Member> owed = now.record().chores().route() ? routers.all() : List.of();
    return propose(job(now, now.record().spec(), null, owed), "");
  }

  public Proposal restore(Standing now, String id) {
    Seat seat = working(now);
    Snapshot snapshot = snapshot(now.record(), id);
    Job.Goal goal = new Job.Goal(seat.member(), seat.region(), null, id);
    return propose(
        job(now, now.record().spec(), goal, routers.all()),
        "%s would restart with its data of %s.".formatted(now.name(), snapshot.takenAt()));
  }

  public Proposal move(Standing now, String to, @Nullable String region, Duration maxPause) {
    Seat seat = now.seated();
    if (seat.box().equals(to)) {
      throw Refusal.conflict("same_box", now.name() + " is on " + to + " already");
    }
    working(now);
    String recorded = now.run().isPresent() ? seat.region() : now.record().placed().region();
    if (!roster.get(seat.box()).region().equals(recorded)) {
      throw Refusal.conflict(
          "wrong_region",
          "%s is recorded in %s, but the roster has its box %s elsewhere"
              .formatted(now.name(), recorded, seat.box()));
    }
    if (now.run().isEmpty() && now.record().move() != null) {
      throw Refusal.conflict(
          "busy",
          "the record of %s has the move %s on it".formatted(now.name(), now.record().move().id()));
    }
    Job job = job(now, now.record().spec(), goal(seat, to, region, maxPause, null), routers.all());
    return propose(
        job,
        "%s would move from %s to %s, pausing for at most %s."
            .formatted(now.name(), seat.box(), to, Durations.format(maxPause)));
  }

  /** Unreachable is not dead: only an operator's fence lets another box take over. */
  public Proposal failover(
      Standing now,
      String to,
      @Nullable String region,
      @Nullable String id,
      @Nullable Duration accepted) {
    Seat seat = now.seated();
    Optional<Snapshot> snapshot = snapshotOrLatest(now.record(), id);
    Duration loss = possibleLoss(now.record(), snapshot, platform.now());
    String age = Durations.format(Duration.ofSeconds(loss.toSeconds()));
    String stake =
        snapshot
            .map(
                it ->
                    "The snapshot %s is %s old, and all that was written since would be lost."
                        .formatted(it.id(), age))
            .orElse(
                "There is no snapshot, so it would start with no data, and lose all of its "
                    + age
                    + " of writes.");
    if (!roster.isFenced(seat.member())) {
      throw Refusal.conflict(
          "not_fenced",
          "%s may still be writing on %s. If that box works, use `baton move`. If not, power it off for good and say so with `baton box fence %s --reason TEXT`. %s"
              .formatted(now.name(), seat.box(), seat.box(), stake));
    }
    Job job = job(now, now.record().spec(), goal(seat, to, region, null, id), routers.all());
    if (accepted == null || accepted.compareTo(loss) < 0) {
      throw Refusal.conflict(
          "loss_not_accepted",
          "%s To agree, give --accept-loss %dm.".formatted(stake, loss.toMinutes() + 2));
    }
    return propose(job, "%s would start on %s. %s".formatted(now.name(), to, stake));
  }

  /** Up to now, not to the fence: a fence is only someone's word. */
  public static Duration possibleLoss(Instance record, Optional<Snapshot> snapshot, Instant now) {
    return Duration.between(
        snapshot.map(Snapshot::takenAt).orElse(record.identity().createdAt()), now);
  }

  /** The one that is named, or else the latest if there is any. */
  public static Optional<Snapshot> snapshotOrLatest(Instance record, @Nullable String id) {
    return id == null ? record.latest() : Optional.of(snapshot(record, id));
  }

  /** Those of a deleted incarnation count, unless it was another app's. */
  public static Snapshot snapshot(Instance record, String id) {
    return record.snapshots().stream()
        .filter(it -> it.id().equals(id) && it.app().equals(record.identity().app()))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.unknown(
                    "unknown_snapshot",
                    "%s has no snapshot %s: see `baton instance snapshots %s`"
                        .formatted(record.name(), Names.quote(id), record.name())));
  }

  private Seat working(Standing now) {
    Seat seat = now.seated();
    if (roster.isFenced(seat.member())) {
      throw Refusal.conflict(
          "box_fenced",
          "%s is down, because %s is fenced: use `baton failover %s --to BOX`"
              .formatted(now.name(), seat.box(), now.name()));
    }
    roster
        .whyLost(seat.member())
        .ifPresent(
            why -> {
              throw Refusal.conflict("box_unavailable", why);
            });
    return seat;
  }

  private Job.Goal goal(
      Seat seat,
      String to,
      @Nullable String region,
      @Nullable Duration maxPause,
      @Nullable String snapshot) {
    Box box = target(to);
    String destination = requireNonNullElse(region, seat.region());
    if (!box.region().equals(destination)) {
      throw Refusal.conflict(
          "wrong_region",
          "the box %s is in %s, not %s. To go there, give --region %s"
              .formatted(to, box.region(), destination, box.region()));
    }
    return new Job.Goal(box.member(), destination, maxPause, snapshot);
  }

  private Box target(String name) {
    Box box = roster.get(name).requireActive();
    if (box.draining()) {
      throw Refusal.conflict(
          "box_draining",
          "the box %s has been drained: `baton box undrain %s` lets it take instances"
              .formatted(name, name));
    }
    return box;
  }

  private static Job job(
      Standing now, InstanceSpec spec, Job.@Nullable Goal goal, List<Member> routers) {
    return new Job(
        now.record().identity(),
        now.record().vault(),
        spec,
        now.seat().orElse(null),
        goal,
        routers);
  }

  private Proposal propose(Job job, String summary) {
    Stream<Member> source =
        Stream.ofNullable(job.from()).map(Seat::member).filter(it -> roster.whyLost(it).isEmpty());
    Stream<Member> ends =
        Stream.concat(source, Stream.ofNullable(job.goal()).map(Job.Goal::member));
    return new Proposal(
        job, Stream.concat(ends, job.routers().stream()).distinct().toList(), summary);
  }
}
