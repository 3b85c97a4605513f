package dev.baton.benchmark;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What agents say, with the time at which each line arrived. From it a pause is broken down. */
final class AgentLog {
  private static final Pattern SENT =
      Pattern.compile("sent (\\d+) bytes .* in (\\d+) ms, (\\d+) of them scanning");
  private static final Pattern FETCHED = Pattern.compile("fetched (\\d+) bytes .* in (\\d+) ms");
  private static final Pattern STARTING = Pattern.compile("running instance\\.start");
  private static final Pattern TROUBLE = Pattern.compile("^(warning|error)");

  private final Queue<Line> lines = new ConcurrentLinkedQueue<>();

  private record Line(Instant at, String text) {}

  private record Found(Instant at, Matcher match) {
    long number(int group) {
      return Long.parseLong(match.group(group));
    }
  }

  void follow(Process agent) {
    Thread reader =
        new Thread(
            () -> {
              try (BufferedReader errors = agent.errorReader()) {
                for (String line = errors.readLine(); line != null; line = errors.readLine()) {
                  lines.add(new Line(Instant.now(), line));
                  if (TROUBLE.matcher(line).find()) {
                    System.err.println(line);
                  }
                }
              } catch (IOException ended) {
                // The agent has been stopped.
              }
            });
    reader.setDaemon(true);
    reader.start();
  }

  /**
   * The parts of the gap in which the latest move stopped the service, in milliseconds and in
   * order.
   */
  Map<String, Long> parts(List<SteadyWriter.Gap> gaps) {
    Found sent = last(SENT);
    SteadyWriter.Gap pause =
        gaps.stream().filter(it -> it.to().isAfter(sent.at())).findFirst().orElseThrow();
    Map<String, Long> parts = new LinkedHashMap<>();
    parts.put("stop", Duration.between(pause.from(), sent.at()).toMillis() - sent.number(2));
    parts.put("scan", sent.number(3));
    parts.put("send", sent.number(2) - sent.number(3));
    long fetch = last(FETCHED).number(2);
    Instant starting = last(STARTING).at();
    parts.put("hops", Duration.between(sent.at(), starting).toMillis() - fetch);
    parts.put("fetch", fetch);
    parts.put("start", Duration.between(starting, pause.to()).toMillis());
    return parts;
  }

  private Found last(Pattern pattern) {
    return lines.stream()
        .map(line -> new Found(line.at(), pattern.matcher(line.text())))
        .filter(found -> found.match().find())
        .reduce((earlier, later) -> later)
        .orElseThrow(() -> new IllegalStateException("no agent has said " + pattern));
  }
}
