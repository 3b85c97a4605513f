package dev.baton.shared.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Platform;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a provider showed when someone asked about an operation or a resource. The API holds no
 * provider's credentials, so it asks the kind's function to look and later reads what that wrote
 * down.
 */
public final class Observations {
  private static final ItemType<Observation> TYPE = new ItemType<>(Observation.class, 1);

  private final Platform platform;
  private final Table table;

  /**
   * One look.
   *
   * @param number one more with each look, so that a client can tell a fresh one
   * @param problem why the provider could not be read
   */
  public record Observation(
      long number, Instant at, @Nullable JsonNode seen, @Nullable String problem)
      implements Stored {}

  public Observations(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  /** Asks the function behind a queue to look. The subject is an operation's id, or a resource. */
  public void ask(String queue, String subject) {
    platform.queue(queue).send(new Hint.Look(subject).encode(), Duration.ZERO);
  }

  public Optional<Observation> latest(String subject) {
    return table.find(TYPE, key(subject)).map(Row::value);
  }

  /** Writes down what {@code look} returns, or why it failed. Of two at once, one is kept. */
  public void record(String subject, Supplier<JsonNode> look) {
    Instant now = platform.now();
    Row<Observation> before = table.read(TYPE, key(subject), new Observation(0, now, null, null));
    long number = before.value().number() + 1;
    Observation observation;
    try {
      observation = new Observation(number, now, look.get(), null);
    } catch (TransientFailure e) {
      observation = new Observation(number, now, null, e.getMessage());
    }
    table.write(before, observation);
  }

  static String partition(String subject) {
    return "observation#" + subject;
  }

  private static Key key(String subject) {
    return new Key(partition(subject), "observation");
  }
}
