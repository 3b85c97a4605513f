package dev.baton.shared;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintStream;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes one JSON document a line, with metrics in CloudWatch's embedded metric format. */
public final class JsonLog implements Log {
  private static final Pattern OPERATION = Pattern.compile("\\bop-[0-9a-f]{20}\\b");

  // One for each log, because the scopes of two logs in one process must not mix.
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<Map<String, ?>> scope = ThreadLocal.withInitial(Map::of);

  private final PrintStream out;
  private final InstantSource clock;
  private final String namespace;

  public JsonLog(PrintStream out, InstantSource clock, String namespace) {
    this.out = out;
    this.clock = clock;
    this.namespace = namespace;
  }

  /** Outside an operation's scope, a line is about the first operation that it names. */
  @Override
  public void write(Level level, String message) {
    ObjectNode line = line(level, message, Map.of());
    Matcher named = OPERATION.matcher(message);
    if (!line.has("operation") && named.find()) {
      line.put("operation", named.group());
    }
    out.println(line);
  }

  @Override
  public void event(String message, Supplier<Map<String, ?>> fields) {
    out.println(line(Level.INFO, message, fields.get()));
  }

  @Override
  public void metrics(Map<Metric, Integer> values) {
    ObjectNode line = line(Level.INFO, "metrics", Map.of());
    ObjectNode directive =
        line.putObject("_aws")
            .put("Timestamp", clock.millis())
            .putArray("CloudWatchMetrics")
            .addObject()
            .put("Namespace", namespace);
    // One set of dimensions, which is empty.
    directive.putArray("Dimensions").addArray();
    ArrayNode definitions = directive.putArray("Metrics");
    new TreeMap<>(values)
        .forEach(
            (metric, value) -> {
              definitions.addObject().put("Name", metric.published()).put("Unit", "Count");
              line.put(metric.published(), value);
            });
    out.println(line);
  }

  @Override
  public <T> T within(Map<String, ?> fields, Supplier<T> work) {
    Map<String, ?> outer = scope.get();
    scope.set(inScope(fields));
    try {
      return work.get();
    } finally {
      scope.set(outer);
    }
  }

  private Map<String, ?> inScope(Map<String, ?> fields) {
    Map<String, Object> all = new HashMap<>(scope.get());
    all.putAll(fields);
    return all;
  }

  private ObjectNode line(Level level, String message, Map<String, ?> fields) {
    ObjectNode line =
        Json.object()
            .put("timestamp", clock.instant().toString())
            .put("level", level.name())
            .put("message", message);
    new TreeMap<String, Object>(inScope(fields))
        .forEach((name, value) -> line.putIfAbsent(name, Json.tree(value)));
    return line;
  }
}
