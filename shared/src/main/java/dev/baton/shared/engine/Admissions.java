package dev.baton.shared.engine;

import dev.baton.shared.Hashes;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.state.Act;
import dev.baton.shared.state.Admission;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Pin;
import dev.baton.shared.store.Store;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Registers starting operations, and freezes apps and boxes against them. */
public final class Admissions {
  private static final int MAX_REGISTRATIONS = 200;
  private static final Duration RUNNING_RECHECK = Duration.ofMinutes(10);

  private final Platform platform;
  private final Table table;
  private final Pins pins;

  public Admissions(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
    this.pins = new Pins(table);
  }

  public Row<Admission> read(String name) {
    return Admission.read(table, name);
  }

  /** Every app that has had an operation or a freeze, by name. */
  public Page<Row<Admission>> list(@Nullable String after, int limit) {
    return table.list(Admission.TYPE, Admission.PARTITION, Store.Order.ASCENDING, after, limit);
  }

  /** The admission whose freeze holds an app now: its own, or else that of every app. */
  public Optional<Admission> holding(String app) {
    return Stream.of(app, Admission.EVERY_APP)
        .map(name -> read(name).value())
        .filter(it -> it.freezeAt(platform.now()).isPresent())
        .findFirst();
  }

  /** Refuses if the app is frozen, alone or with every other. */
  public void requireOpen(String app) {
    holding(app).ifPresent(this::requireOpen);
  }

  /** Refuses if a freeze, or a closed box, stands in the order's way. It writes nothing. */
  public void requireOpen(Order order) {
    order.admissions().stream()
        .filter(name -> binds(name, order))
        .forEach(name -> requireOpen(read(name).value()));
    requireEveryAppOpen(order);
  }

  /** A start asks this once it has registered, so a freezer either finds its pin or is seen. */
  void requireEveryAppOpen(Order order) {
    if (order.admissions().contains(order.app()) && binds(order.app(), order)) {
      requireOpen(read(Admission.EVERY_APP).value());
    }
  }

  private static boolean binds(String name, Order order) {
    return Admission.boxOf(name).isPresent() || !order.has(Order.Trait.IGNORES_FREEZE);
  }

  private void requireOpen(Admission admission) {
    requireNoFreeze(admission.name(), admission.freezeAt(platform.now()).orElse(null));
  }

  static void requireNoFreeze(String name, Admission.@Nullable Freeze freeze) {
    if (freeze == null) {
      return;
    }
    if (Admission.boxOf(name).isPresent()) {
      throw Refusal.conflict(
          "frozen", "%s takes no new operations: %s".formatted(name, freeze.reason()));
    }
    boolean every = name.equals(Admission.EVERY_APP);
    throw Refusal.conflict(
        "frozen",
        "%s was frozen by %s (%s)%s: lift it with `baton unfreeze %s`"
            .formatted(
                every ? "every app" : name,
                freeze.by(),
                freeze.reason(),
                freeze.until() == null ? "" : " until " + freeze.until(),
                every ? "--all" : name));
  }

  /** Freezes until someone lifts it. */
  public Admission freeze(String name, String reason, String by, Consumer<Admission> condition) {
    return freeze(name, new Admission.Freeze(reason, by, platform.now()), condition);
  }

  /**
   * Freezes an app, every app or a box. Once this returns nothing that it forbids starts; what had
   * started runs on.
   *
   * @param condition refuses, by throwing, an admission that the caller does not want changed
   */
  public Admission freeze(String name, Admission.Freeze freeze, Consumer<Admission> condition) {
    Admission before = read(name).value();
    // This may be the repeat of a freeze that died half-way, and that the condition now refuses.
    if (before.freeze() != null) {
      voidPins(before);
    }
    voidPins(setFreeze(name, freeze, condition));
    return read(name).value();
  }

  /** Lifts the freeze that it finds, and never a later one. */
  public Admission unfreeze(String name, Consumer<Admission> condition) {
    long epoch = read(name).value().epoch();
    Consumer<Admission> sameFreeze =
        admission -> {
          if (admission.epoch() != epoch) {
            throw Refusal.conflict(
                "frozen", name + " has just been frozen anew: see `baton status`");
          }
        };
    return setFreeze(name, null, sameFreeze.andThen(condition));
  }

  /** The admission itself or, for that of every app, those of all apps as they are now. */
  public List<Admission> under(Admission admission) {
    return admission.name().equals(Admission.EVERY_APP)
        ? table.all(Admission.TYPE, Admission.PARTITION).stream().map(Row::value).toList()
        : List.of(admission);
  }

  /** An order that ignores the freeze finds its pin void, and pins again. */
  private void voidPins(Admission frozen) {
    under(frozen).stream()
        .flatMap(admission -> admission.registrations().stream())
        .forEach(registration -> pins.voidUnlessStarted(registration.pin()));
  }

  /** Returns the admission with the pin in it, or refuses. */
  Admission register(String name, Order order, Pin pin) {
    Instant expiry = platform.now().plus(Timing.START_WINDOW);
    return update(
        name,
        admission -> {
          if (binds(name, order)) {
            requireOpen(admission);
          }
          if (admission.registrationOf(pin).isPresent()) {
            return admission;
          }
          if (admission.registrations().size() >= room(order)) {
            throw Refusal.notYet("too many operations are starting in " + name);
          }
          return admission.with(new Admission.Registration(pin, admission.epoch(), expiry));
        });
  }

  /** However busy an app is, there is room for its remedies. */
  private static int room(Order order) {
    boolean remedy = order.has(Order.Trait.IGNORES_FREEZE) && !order.kind().housekeeping();
    return remedy ? 2 * MAX_REGISTRATIONS : MAX_REGISTRATIONS;
  }

  /**
   * Lifts a freeze whose time is up. Drops each expired registration whose start never happened,
   * and renews the others.
   */
  void drain(String name) {
    Instant now = platform.now();
    Admission swept = update(name, it -> auditLapse(it) ? it.withFreeze(null) : it);
    for (Admission.Registration old : swept.registrations()) {
      if (!old.expiresAt().isAfter(now) && pins.voidUnlessStarted(old.pin())) {
        var renewed = new Admission.Registration(old.pin(), old.epoch(), now.plus(RUNNING_RECHECK));
        update(name, it -> it.registrationOf(old.pin()).isPresent() ? it.with(renewed) : it);
      }
    }
  }

  private Admission setFreeze(
      String name, Admission.@Nullable Freeze freeze, Consumer<Admission> condition) {
    return update(
        name,
        admission -> {
          if (Objects.equals(admission.freeze(), freeze)) {
            return admission;
          }
          condition.accept(admission);
          auditLapse(admission);
          return admission.withFreeze(freeze);
        });
  }

  /** Whether the stored freeze has run out. If so the audit says it, before anyone replaces it. */
  private boolean auditLapse(Admission admission) {
    Admission.Freeze freeze = admission.freeze();
    Instant until = freeze == null ? null : freeze.until();
    if (freeze == null || until == null || until.isAfter(platform.now())) {
      return false;
    }
    String name = admission.name();
    Act lift =
        Act.of(Act.BATON, "unfreeze", "app/" + name)
            .in(name)
            .because("the freeze by %s (%s) has run out".formatted(freeze.by(), freeze.reason()));
    new Audit(table)
        .record(lift, until, Hashes.sha256(name + "/" + admission.epoch()).substring(0, 24));
    return true;
  }

  private Admission update(String name, UnaryOperator<Admission> change) {
    return table.update(() -> read(name), change).value();
  }
}
