package dev.baton.simulator;

import dev.baton.shared.Log;
import dev.baton.shared.Metric;
import java.util.Map;
import java.util.function.Supplier;

/** The functions' log. What only Lambda's log keeps is made only if a test asks for a copy. */
final class WorldLog implements Log {
  private final Log checked;
  private Log copy = (level, message) -> {};

  WorldLog(Log checked) {
    this.checked = checked;
  }

  void copyTo(Log other) {
    copy = other;
  }

  @Override
  public void write(Level level, String message) {
    copy.write(level, message);
    checked.write(level, message);
  }

  @Override
  public void event(String message, Supplier<Map<String, ?>> fields) {
    copy.event(message, fields);
  }

  @Override
  public void metrics(Map<Metric, Integer> values) {
    copy.metrics(values);
  }

  @Override
  public <T> T within(Map<String, ?> fields, Supplier<T> work) {
    return copy.within(fields, work);
  }
}
