package dev.baton.shared.state;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.baton.shared.Lists;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.Flag;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether operations may start in an app or on a box, and which are starting or running.
 *
 * @param name that of an app, {@link #EVERY_APP}, or what {@link #ofBox} gives
 * @param epoch raised by each freeze and unfreeze
 * @param freeze the latest that has not been lifted; see {@link #freezeAt}
 */
public record Admission(
    @JsonAlias("app") String name,
    long epoch,
    @Nullable Freeze freeze,
    List<Registration> registrations)
    implements Stored {

  public static final String PARTITION = "admission";
  public static final ItemType<Admission> TYPE = new ItemType<>(Admission.class, 1);

  /** Holds the freeze of every app. Nothing registers in it. */
  public static final String EVERY_APP = "*";

  private static final String BOX_PREFIX = "box/";

  /**
   * Who froze it, and why.
   *
   * @param until when it lifts by itself, if it does
   */
  public record Freeze(String reason, String by, Instant at, @Nullable Instant until) {
    public Freeze(String reason, String by, Instant at) {
      this(reason, by, at, null);
    }
  }

  /**
   * A pin that may start, or has. Two pins of one operation are two registrations, so that dropping
   * the one that is void cannot hide the other from a freeze.
   */
  public record Registration(Pin pin, long epoch, Instant expiresAt) {}

  public static String ofBox(String box) {
    return BOX_PREFIX + box;
  }

  public static Row<Admission> read(Table table, String name) {
    String group = name.startsWith(BOX_PREFIX) ? "#box" : name.equals(EVERY_APP) ? "#all" : "";
    Key key = new Key(PARTITION + group, name);
    return table.read(TYPE, key, new Admission(name, 0, null, List.of()));
  }

  /** The box that an admission of this name is for, if it is not an app's. */
  public static Optional<String> boxOf(String name) {
    return Optional.of(name)
        .filter(it -> it.startsWith(BOX_PREFIX))
        .map(it -> it.substring(BOX_PREFIX.length()));
  }

  /** The freeze in force. One whose time is up stays stored until the next sweep. */
  public Optional<Freeze> freezeAt(Instant now) {
    return Optional.ofNullable(freeze).filter(it -> it.until() == null || it.until().isAfter(now));
  }

  public Optional<Registration> registrationOf(Pin pin) {
    return registrations.stream().filter(each -> each.pin().equals(pin)).findFirst();
  }

  public Admission with(Registration registration) {
    List<Registration> others = without(registration.pin()).registrations;
    return new Admission(name, epoch, freeze, Lists.plus(others, registration));
  }

  public Admission without(Pin pin) {
    return new Admission(
        name, epoch, freeze, Lists.without(registrations, each -> each.pin().equals(pin)));
  }

  public Admission withFreeze(@Nullable Freeze changed) {
    return new Admission(name, epoch + 1, changed, registrations);
  }

  public Admission leapt(long leastEpoch) {
    return new Admission(name, Math.max(epoch + 1, leastEpoch), freeze, registrations);
  }

  @Override
  public @Nullable Instant dueAt() {
    return Stream.concat(
            registrations.stream().map(Registration::expiresAt),
            Stream.ofNullable(freeze == null ? null : freeze.until()))
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  @Override
  public @Nullable Instant flaggedUntil() {
    return freeze == null || boxOf(name).isPresent() ? null : Flag.UNTIL_CHANGED;
  }
}
