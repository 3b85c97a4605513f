package dev.baton.shared.lambda;

import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.baton.shared.Log;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.crac.Context;
import org.crac.Core;
import org.crac.Resource;

/**
 * Loads a function's code before SnapStart takes its snapshot.
 *
 * <p>One snapshot seeds many environments, days apart. So the handler that Lambda invokes is left
 * unused, with no credential, connection or cached secret, and a second one is built, exercised
 * against memory and thrown away.
 */
public final class Priming implements Resource {
  /** The runtime holds a resource weakly, and would skip one that had been collected. */
  private static final List<Priming> HELD = new CopyOnWriteArrayList<>();

  private final Consumer<LambdaEnvironment> exercise;

  private Priming(Consumer<LambdaEnvironment> exercise) {
    this.exercise = exercise;
  }

  /**
   * For the constructor that Lambda calls.
   *
   * @param handler builds another handler, whose AWS clients must all come from the environment
   * @param events must lead to no call but through those clients
   */
  public static <E> void register(
      Function<LambdaEnvironment, RequestHandler<E, ?>> handler, List<E> events) {
    Priming priming =
        new Priming(
            environment -> {
              RequestHandler<E, ?> spare = handler.apply(environment);
              events.forEach(it -> spare.handleRequest(it, new Invocation(InstantSource.system())));
            });
    HELD.add(priming);
    Core.getGlobalContext().register(priming);
  }

  /** The same for a function that works a queue. */
  public static void registerWorker(
      Function<LambdaEnvironment, RequestHandler<SQSEvent, ?>> handler) {
    register(handler, List.of(Rehearsal.staleHint()));
  }

  /** A failure only makes first invocations slower, so it does not stop a deployment. */
  @Override
  public void beforeCheckpoint(Context<? extends Resource> context) {
    LambdaEnvironment real = LambdaEnvironment.current();
    Log log = real.log();
    try {
      Rehearsal.run(real.rehearsal());
      exercise.accept(real.rehearsal());
      real.loadTls();
      log.event("primed", Map::of);
    } catch (RuntimeException e) {
      log.failure("priming", e);
    }
  }

  /** Nothing needs renewing. The line marks in the log where an environment's own life begins. */
  @Override
  public void afterRestore(Context<? extends Resource> context) {
    LambdaEnvironment.current().log().event("restored", Map::of);
  }
}
