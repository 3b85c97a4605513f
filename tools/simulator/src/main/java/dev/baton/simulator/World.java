package dev.baton.simulator;

import static java.util.Objects.requireNonNull;

import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.deploy.fly.FlyClient;
import dev.baton.reaper.ReaperHandler;
import dev.baton.shared.Log;
import dev.baton.shared.Platform;
import dev.baton.shared.lambda.Invocation;
import dev.baton.shared.store.Item;
import dev.baton.shared.store.Store;
import dev.baton.shared.store.StoreException;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/**
 * The production handlers on a fake clock, store and queues, all driven by one seed. A kind plugs
 * in its function, its provider behind the {@link Wire}, and its checkers.
 */
public final class World implements AutoCloseable {
  private static final Duration SWEEP_EVERY = Duration.ofMinutes(1);

  /** The latest that a call lands, and then the term of a lease that it takes. */
  private static final Duration AFTERMATH =
      FlyClient.LEASE_TERM.plusSeconds(Chaos.LONGEST_DELAY_SECONDS);

  private static final Duration TIME_TO_REST = Duration.ofHours(6);
  private static final int TRACE_LINES = Integer.getInteger("baton.trace", 120);

  private final long seed;
  private final RandomGenerator random;
  private final Scheduler scheduler = new Scheduler();
  private final Trace trace = new Trace(scheduler);
  private final Faults faults = new Faults();
  private final MemoryStore store = new MemoryStore();
  private final ClaimChecker claims = new ClaimChecker(trace, scheduler);
  private final List<Checker> checkers = new ArrayList<>(List.of(claims));
  private final Map<String, FaultyQueue> queues = new TreeMap<>();
  private final List<String> expectedErrors = new ArrayList<>();
  private final WorldLog log = new WorldLog(this::log);
  private final Wire wire;
  private final Platform platform;
  private final MemorySecrets secrets;
  private final MemoryBlobs blobs;
  private final Api api;
  private int actors;

  /**
   * Makes a world.
   *
   * @param sabotage put between the functions and the store, to defeat a safety mechanism
   */
  public World(long seed, List<String> queueNames, UnaryOperator<Store> sabotage) {
    this.seed = seed;
    this.random = new SplittableRandom(seed);
    this.wire = new Wire(scheduler, random, faults, trace);
    queueNames.forEach(name -> queues.put(name, new FaultyQueue(this, name)));
    this.platform =
        new Platform(
            sabotage.apply(new FaultyStore(store, wire, checkers)),
            Map.copyOf(queues),
            scheduler,
            random,
            log);
    this.secrets = new MemorySecrets(wire);
    this.blobs = new MemoryBlobs(wire);
    this.api = new Api(this);
    checkers.add(new RestChecker(platform, claims));
    checkers.add(new DeletionChecker(unfaultedTable()));
    scheduleSweep(new ReaperHandler(platform));
  }

  /** Has a function answer a queue. */
  public void plug(String queue, RequestHandler<SQSEvent, SQSBatchResponse> function) {
    requireNonNull(queues.get(queue)).feed(function);
  }

  public void add(Checker checker) {
    checkers.add(checker);
  }

  /** Sends all that the functions log there too, their routine events and metrics included. */
  public void copyLogTo(Log copy) {
    log.copyTo(copy);
  }

  /** Any other error in the log is a violation. */
  public void expectError(String text) {
    expectedErrors.add(text);
  }

  /** Starts an actor, named after its role and numbered. */
  public Scheduler.Actor spawn(String role, Runnable body, Runnable ifKilled) {
    return scheduler.spawn(role + "-" + ++actors, body, ifKilled);
  }

  public void runFor(Duration duration) {
    Instant end = scheduler.instant().plus(duration);
    explained(() -> scheduler.runUntil(end, () -> false));
  }

  /** Lets time pass with everything switched off. What fell due meanwhile happens next. */
  public void skip(Duration duration) {
    trace.add("world", duration + " pass");
    scheduler.skip(duration);
  }

  /** Runs until the condition holds, which must be within hours. */
  public void runUntil(String what, BooleanSupplier condition) {
    Instant end = scheduler.instant().plus(TIME_TO_REST);
    explained(
        () ->
            Violation.unless(
                scheduler.runUntil(end, condition), () -> "no progress towards: " + what));
  }

  /** Runs until nothing is due or in flight, and then checks what must hold at rest. */
  public void runToRest() {
    BooleanSupplier quiet = () -> !scheduler.hasActors() && !store.hasDue();
    do {
      runUntil("nothing being due", quiet);
      runFor(AFTERMATH);
    } while (store.hasDue());
    explained(() -> checkers.forEach(Checker::atRest));
  }

  /** Kills every function and empties the table, as if the control plane were made anew. */
  public void loseTable() {
    trace.add("world", "the table is lost");
    scheduler.close();
    store.clear();
    claims.forget();
  }

  /** Fills an empty table with what another world held, and shows it to the checkers. */
  public void load(List<Item> items) {
    for (Item item : items) {
      for (long version = 1; version < item.version(); version++) {
        store.put(new Item(item.key(), version, item.format(), "", "{}", null));
      }
      store.put(item);
    }
    items.forEach(item -> checkers.forEach(checker -> checker.wrote("earlier", null, item)));
    items.forEach(claims::endedEarlier);
  }

  /** Runs a check, and adds the seed and the trace to its failure. */
  public void explained(Runnable check) {
    try {
      check.run();
    } catch (AssertionError broken) {
      throw new Violation(
          "%s%nseed %d; the trace ends:%n%s"
              .formatted(broken.getMessage(), seed, trace.tail(TRACE_LINES)),
          broken);
    }
  }

  public MemorySecrets secrets() {
    return secrets;
  }

  public MemoryBlobs blobs() {
    return blobs;
  }

  public Api api() {
    return api;
  }

  public Platform platform() {
    return platform;
  }

  public Scheduler scheduler() {
    return scheduler;
  }

  public RandomGenerator random() {
    return random;
  }

  public Faults faults() {
    return faults;
  }

  public Wire wire() {
    return wire;
  }

  public Trace trace() {
    return trace;
  }

  public ClaimChecker claims() {
    return claims;
  }

  /** For checkers: reading it takes no time and meets no fault. */
  public Table unfaultedTable() {
    return new Table(new Platform(store, Map.of(), scheduler, random, this::log));
  }

  public MemoryStore store() {
    return store;
  }

  @Override
  public void close() {
    scheduler.close();
  }

  void checkText(String where, String text) {
    checkers.forEach(checker -> checker.said(where, text));
  }

  private void log(Log.Level level, String message) {
    checkText("the log", message);
    trace.add("log", message);
    Violation.unless(
        level != Log.Level.ERROR || expectedErrors.stream().anyMatch(message::contains),
        () -> "an error was logged: " + message);
  }

  private void sweep(ReaperHandler reaper) {
    try {
      reaper.handleRequest(Map.of(), new Invocation(scheduler));
    } catch (StoreException e) {
      trace.add("reaper", "the invocation failed: " + e.getMessage());
    }
  }

  /** The schedule fires anywhere within each minute, and sometimes twice. */
  private void scheduleSweep(ReaperHandler reaper) {
    for (int fired = random.nextInt(20) == 0 ? 2 : 1; fired > 0; fired--) {
      scheduler.after(
          Duration.ofMillis(random.nextLong(SWEEP_EVERY.toMillis())),
          () -> spawn("reaper", () -> sweep(reaper), () -> {}));
    }
    scheduler.after(SWEEP_EVERY, () -> scheduleSweep(reaper));
  }
}
