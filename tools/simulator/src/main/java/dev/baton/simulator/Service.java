package dev.baton.simulator;

import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The far end of a call whose client throws when there is no answer.
 *
 * @param action takes the name of the actor that called
 * @param word what the trace says of a result, if anything
 */
public record Service<T>(
    Function<String, T> action,
    Supplier<RuntimeException> silence,
    Function<T, @Nullable String> word)
    implements Wire.Target<T> {

  /** One that is the same to every actor, and stays out of the trace. */
  static <T> Service<T> quiet(Supplier<T> action, Supplier<RuntimeException> silence) {
    return new Service<>(actor -> action.get(), silence, result -> null);
  }

  @Override
  public T apply(String actor) {
    return action.apply(actor);
  }

  @Override
  public T unanswered(boolean sent) {
    throw silence.get();
  }

  @Override
  public @Nullable String describe(T result) {
    return word.apply(result);
  }
}
