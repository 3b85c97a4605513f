package dev.baton.acceptance.soak;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.acceptance.soak.Finding.Broken;
import dev.baton.standin.os.Threads;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Plays waves for a given time. After each, all must come to rest with no help. */
final class Soaking implements AutoCloseable {
  /** The share of the time, at the start, in which processes are only paused and so grow old. */
  private static final double UNKILLED = 0.4;

  private static final Duration REST = Duration.ofSeconds(8);

  private final Estate estate;
  private final Client client;
  private final Report report;
  private final Moves moves;
  private final List<Lane> lanes;
  private final Map<Lane, Integer> failuresTold = new HashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();

  Soaking(Estate estate, Path terraform, Report report) {
    this.estate = estate;
    this.report = report;
    client = new Client(estate.fleet);
    moves = new Moves(estate, client);
    lanes =
        List.of(
            new Deploys(estate, client),
            moves,
            new Pivots(estate, client),
            new Teardowns(estate, client, terraform),
            new Purchases(estate, client));
  }

  void run(long seed, Duration length) throws Exception {
    for (Lane lane : lanes) {
      lane.open();
    }
    Instant began = Instant.now();
    Instant firstKill = began.plusMillis((long) (length.toMillis() * UNKILLED));
    boolean sound = true;
    for (int number = 1; sound && Instant.now().isBefore(began.plus(length)); number++) {
      sound = play(Wave.plan(seed, number, Instant.now().isAfter(firstKill)), began);
    }
    for (Lane lane : lanes) {
      report.found("at the end", lane.finish());
    }
    report.found("at the end", newFailures());
    Callable<JsonNode> history = () -> client.read("op", "list", "--limit", "10000");
    report.found("at the end", lasting(() -> Checks.atRest(history.call())));
    report.ended(
        new Report.Totals(
            Duration.between(began, Instant.now()),
            lanes.stream().mapToInt(Lane::requests).sum(),
            moves.acknowledged(),
            moves.longestPause(),
            client.repeats(),
            history.call().path("operations")));
  }

  /** What a look still finds once Baton has had its time to put it right. */
  static List<Finding> lasting(Callable<List<Finding>> look) throws Exception {
    Instant deadline = Instant.now().plus(Client.PATIENCE);
    while (true) {
      boolean last = Instant.now().isAfter(deadline);
      try {
        List<Finding> found = look.call();
        if (found.isEmpty() || last) {
          return found;
        }
      } catch (IOException changedMeanwhile) {
        if (last) {
          throw changedMeanwhile;
        }
      }
      Thread.sleep(2000);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    lanes.forEach(Lane::close);
  }

  /** Returns whether all came to rest, without which another wave would only repeat the news. */
  private boolean play(Wave wave, Instant began) throws Exception {
    Duration at = Duration.between(began, Instant.now());
    Random seeds = new Random(wave.seed());
    List<Future<List<Finding>>> rounds = new ArrayList<>();
    for (Lane lane : lanes) {
      Random random = new Random(seeds.nextLong());
      rounds.add(threads.submit(() -> round(lane, wave, random)));
    }
    List<Report.Struck> struck = new ArrayList<>();
    for (Wave.Fault fault : wave.faults()) {
      Threads.pause(fault.after());
      struck.add(new Report.Struck(fault, rounds.stream().filter(it -> !it.isDone()).count()));
      estate.strike(fault);
    }
    Instant calm = Instant.now();
    String when = "wave " + wave.number();
    for (Future<List<Finding>> round : rounds) {
      report.found(when, round.get());
    }
    List<Finding> unsettled = lasting(this::unsettled);
    Duration settling = Duration.between(calm, Instant.now());
    report.found(when, unsettled);
    Threads.pause(REST);
    report.found(when, newFailures());
    report.played(new Report.Played(wave.number(), at, struck, settling, vitals()));
    return unsettled.isEmpty();
  }

  private static List<Finding> round(Lane lane, Wave wave, Random random) throws Exception {
    Thread.sleep(random.nextInt(3000));
    try {
      lane.round(wave, random);
      return List.of();
    } catch (Client.Setback setback) {
      return List.of(setback.finding);
    } catch (AssertionError | IOException e) {
      return List.of(new Finding(Broken.COMMAND, name(lane) + ": " + e));
    }
  }

  private List<Finding> unsettled() throws Exception {
    List<Finding> found = new ArrayList<>(Checks.atRest(client.read("status", "--brief")));
    for (Lane lane : lanes) {
      found.addAll(lane.leftovers());
    }
    return found;
  }

  private List<Finding> newFailures() {
    List<Finding> found = new ArrayList<>();
    for (Lane lane : lanes) {
      List<String> all = lane.failures();
      Stream<String> fresh = all.stream().skip(failuresTold.getOrDefault(lane, 0));
      found.addAll(Broken.REQUEST.each(fresh.map(it -> name(lane) + ": " + it)));
      failuresTold.put(lane, all.size());
    }
    return found;
  }

  private List<Vitals> vitals() throws Exception {
    List<Vitals> all = new ArrayList<>();
    for (String name : Estate.PROCESSES) {
      all.add(Vitals.of(name, estate.living(name).pid()));
    }
    return all;
  }

  private static String name(Lane lane) {
    return lane.getClass().getSimpleName();
  }
}
