package dev.baton.shared.attention;

import dev.baton.shared.Lists;
import dev.baton.shared.Platform;
import dev.baton.shared.box.Box;
import dev.baton.shared.box.Presence;
import dev.baton.shared.box.Roster;
import dev.baton.shared.plane.Halt;
import dev.baton.shared.plane.Halts;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Run;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.Flag;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds all that needs a person. It follows the due index, the flags and the roster, so an app that
 * is at rest and an operation that has ended cost it nothing. It only reads.
 */
public final class Attention {
  /** How long before its expiry a thing is told of. No step is put off for as long as this. */
  public static final Duration WARNING = Duration.ofHours(1);

  private final Platform platform;
  private final Table table;
  private final Roster roster;
  private final List<Watch> watches;
  private final Items items;

  /**
   * What one look found.
   *
   * @param concerns the most pressing first
   * @param running the operations in progress. The index lags, so one may be missing for a second
   * @param spent the flags that have nothing more to show
   */
  public record Report(List<Concern> concerns, List<Run> running, List<Row<Flag>> spent) {}

  public Attention(Platform platform, Roster roster, List<Watch> watches) {
    this.platform = platform;
    this.table = new Table(platform);
    this.roster = roster;
    this.watches = List.copyOf(watches);
    this.items = new Items(platform, watches);
  }

  /** Throws if anything could not be fetched, so an empty report means that all is well. */
  public Report look() {
    Report report = survey();
    return new Halts(platform).current().map(halt -> halted(halt, report)).orElse(report);
  }

  /** A halt makes every operation late and every box silent, which would only hide the cause. */
  private static Report halted(Halt halt, Report report) {
    Concern cause = Concern.of(Topic.PLANE_HALTED, halt.id(), halt.message(), halt.next());
    List<Concern> others =
        Lists.without(
            report.concerns(),
            it -> it.type() == Topic.OPERATION_OVERDUE || it.type() == Topic.BOX_SILENT);
    return new Report(Lists.concat(List.of(cause), others), report.running(), report.spent());
  }

  private Report survey() {
    List<Concern> found = new ArrayList<>();
    List<Run> running = new ArrayList<>();
    List<Row<Flag>> spent = new ArrayList<>();
    Map<Key, List<Row<Flag>>> flags =
        table
            .readable(Flag.TYPE, Flag.PARTITION, key -> found.add(Concern.unreadable(key)))
            .stream()
            .collect(
                Collectors.groupingBy(
                    flag -> flag.value().item(), LinkedHashMap::new, Collectors.toList()));
    Set<Key> keys = new LinkedHashSet<>(flags.keySet());
    keys.addAll(dueSoon());
    for (Key key : keys) {
      if (isClaim(key)) {
        found.addAll(Items.unlessUnreadable(key, () -> ofClaim(key, running)));
      } else {
        Items.Sight sight = items.read(key);
        found.addAll(sight.concerns());
        spent.addAll(sight.spent(flags.getOrDefault(key, List.of())));
      }
    }
    found.addAll(Items.unlessUnreadable(new Key("box", "*"), this::ofBoxes));
    for (Watch watch : watches) {
      found.addAll(Items.unlessUnreadable(new Key("*", "*"), watch::always));
    }
    return new Report(ranked(found), running, spent);
  }

  private List<Key> dueSoon() {
    List<Key> keys = new ArrayList<>();
    platform
        .store()
        .visitDue(
            platform.now().plus(WARNING),
            key -> !(isClaim(key) || items.warnsOfDueTime(key)) || keys.add(key));
    return keys;
  }

  private static boolean isClaim(Key key) {
    return key.partition().startsWith(Claim.PARTITION_PREFIX);
  }

  private List<Concern> ofClaim(Key key, List<Run> running) {
    Run run = table.find(Claim.TYPE, key).map(row -> row.value().run()).orElse(null);
    if (run == null) {
      return List.of();
    }
    List<Concern> found = new ArrayList<>(OperationConcerns.lateness(run, platform.now()));
    if (run.outcome() == null) {
      running.add(run);
      found.addAll(
          watches.stream()
              .flatMap(watch -> watch.ofOperation(run).stream())
              .findFirst()
              .orElseGet(() -> OperationConcerns.waits(run)));
    }
    return found;
  }

  private List<Concern> ofBoxes() {
    List<Concern> found = new ArrayList<>();
    List<Box> boxes = roster.readable(key -> found.add(Concern.unreadable(key)));
    for (Box box : boxes) {
      found.addAll(
          Items.unlessUnreadable(
              Presence.key(box.name()), () -> BoxConcerns.of(table, box, platform.now())));
    }
    Set<String> lost =
        boxes.stream()
            .filter(box -> box.state() == Box.State.FENCED || box.state() == Box.State.UNTRUSTED)
            .map(Box::name)
            .collect(Collectors.toSet());
    if (!lost.isEmpty()) {
      for (Watch watch : watches) {
        found.addAll(Items.unlessUnreadable(new Key("record", "*"), () -> watch.ofLostBoxes(lost)));
      }
    }
    return found;
  }

  /** Several ways can lead to one concern. */
  private static List<Concern> ranked(List<Concern> found) {
    Map<String, Concern> byId = new LinkedHashMap<>();
    found.forEach(concern -> byId.putIfAbsent(concern.id(), concern));
    return byId.values().stream()
        .sorted(Comparator.comparing(Concern::type).thenComparing(Concern::id))
        .toList();
  }
}
