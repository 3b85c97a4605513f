package dev.baton.shared.health;

import dev.baton.shared.Check;
import dev.baton.shared.Names;
import dev.baton.shared.Platform;
import dev.baton.shared.Version;
import dev.baton.shared.engine.Hint;
import dev.baton.shared.queue.QueueException;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Stored;
import dev.baton.shared.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Asks each queue's function how it is. Only the function can read its provider's credentials, and
 * an answer proves the queue, its trigger and the function's right to the table.
 *
 * <p>A probe travels as a look, which a release that knows no probes drops. It is known by the time
 * at which it was asked, so the answer to a later one serves an earlier one too.
 */
public final class Probes {
  /** Holds what is true of this control plane alone, and is worth nothing to another. */
  public static final String PARTITION = "health";

  static final ItemType<Answer> TYPE = new ItemType<>(Answer.class, 1);

  private static final Pattern SUBJECT = Pattern.compile("probe@(\\d{1,15})");

  /** How far the clocks of two functions may differ. */
  private static final Duration LEEWAY = Duration.ofSeconds(30);

  private final Platform platform;
  private final Table table;

  /**
   * What came of a probe.
   *
   * @param at by the clock of whoever wrote this
   * @param version the function's; null if the probe could not be sent
   */
  public record Answer(Instant askedAt, Instant at, @Nullable String version, Check check)
      implements Stored {}

  public Probes(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  public List<String> queues() {
    return platform.queues().keySet().stream().sorted().toList();
  }

  /** Sends a probe down every queue, and returns the time that names it. */
  public Instant ask() {
    Instant now = platform.now();
    String hint = new Hint.Look("probe@" + now.toEpochMilli()).encode();
    for (String queue : queues()) {
      try {
        platform.queue(queue).send(hint, Duration.ZERO);
      } catch (QueueException e) {
        Check unsent =
            Check.broken(
                "queue/" + queue,
                "the API cannot send to it: " + Names.oneLine(e.getMessage(), 500),
                "Check that the queue exists and that the API's role may send to it; the stack's"
                    + " drift detection shows what was changed.");
        record(queue, new Answer(now, now, null, unsent));
      }
    }
    return now;
  }

  public Optional<Answer> answer(String queue, Instant askedAt) {
    return table.find(TYPE, key(queue)).map(Row::value).filter(it -> serves(it, askedAt));
  }

  /** A probe is answered even while the plane is halted. */
  public static boolean isProbe(Hint hint) {
    return hint instanceof Hint.Look look && SUBJECT.matcher(look.subject()).matches();
  }

  /** What a function does with a look: it answers a probe, and passes any other on. */
  public Consumer<String> answering(
      String queue, String name, Function<String, Check> check, Consumer<String> otherwise) {
    return subject -> {
      Matcher probe = SUBJECT.matcher(subject);
      if (probe.matches()) {
        Instant askedAt = Instant.ofEpochMilli(Long.parseLong(probe.group(1)));
        Check found = Check.attempt(name, () -> check.apply(name));
        record(queue, new Answer(askedAt, platform.now(), Version.current(), found));
      } else {
        otherwise.accept(subject);
      }
    };
  }

  /** A probe that was delayed for days must not displace the answer to a newer one. */
  private void record(String queue, Answer answer) {
    Row<Answer> row;
    do {
      row = table.read(TYPE, key(queue), answer);
    } while (!serves(row.value(), answer.askedAt().plusMillis(1))
        && table.write(row, answer).isEmpty());
  }

  /** An answer from the future is left over from before a clock was put right. */
  private boolean serves(Answer answer, Instant askedAt) {
    return !answer.askedAt().isBefore(askedAt)
        && (answer.askedAt().equals(askedAt)
            || !answer.askedAt().isAfter(platform.now().plus(LEEWAY)));
  }

  private static Key key(String queue) {
    return new Key(PARTITION, "probe#" + queue);
  }
}
