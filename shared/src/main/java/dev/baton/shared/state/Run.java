package dev.baton.shared.state;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An operation in progress, inside its claim.
 *
 * @param pin the attempt that started it
 * @param signals received and not yet acted on
 * @param outcome present once it has ended, until the claim is freed
 */
public record Run(
    Pin pin,
    OperationKind kind,
    Position position,
    Turn turn,
    Work work,
    List<Signal> signals,
    Outbox outbox,
    @Nullable Outcome outcome) {

  public static Run starting(Pin pin, OperationKind kind, Instant now) {
    return new Run(
        pin, kind, Position.first(), Turn.first(now), Work.NONE, List.of(), Outbox.EMPTY, null);
  }

  public String id() {
    return pin.operation();
  }

  public Optional<Signal> signal(Signal.Type type) {
    return signals.stream().filter(signal -> signal.type() == type).findFirst();
  }

  public Run with(Position changed) {
    return new Run(pin, kind, changed, turn, work, signals, outbox, outcome);
  }

  public Run with(Turn changed) {
    return new Run(pin, kind, position, changed, work, signals, outbox, outcome);
  }

  public Run with(Work changed) {
    return new Run(pin, kind, position, turn, changed, signals, outbox, outcome);
  }

  public Run with(Outbox changed) {
    return new Run(pin, kind, position, turn, work, signals, changed, outcome);
  }

  public Run with(Outcome ended) {
    return new Run(pin, kind, position, turn, work, signals, outbox, ended);
  }

  public Run withSignals(List<Signal> changed) {
    return new Run(pin, kind, position, turn, work, changed, outbox, outcome);
  }

  /** Adds a line to the timeline, under the current step. */
  public Run tell(Instant now, String message) {
    return with(outbox.add(now, position.step(), message, null));
  }

  /** Adds a line that is also an entry of the audit. */
  public Run tell(Instant now, String message, Act act) {
    return with(outbox.add(now, position.step(), message, act));
  }
}
