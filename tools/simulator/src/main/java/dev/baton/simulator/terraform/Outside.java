package dev.baton.simulator.terraform;

import dev.baton.shared.TransientFailure;
import dev.baton.simulator.Api;
import dev.baton.simulator.Call;
import dev.baton.simulator.Service;
import dev.baton.simulator.World;
import java.util.function.Supplier;

/** A call over the wire to something that is not Baton's. It throws if there is no answer. */
final class Outside {
  private Outside() {}

  static <T> T call(World world, String what, Supplier<T> action) {
    Service<T> service =
        new Service<>(
            actor -> action.get(),
            () -> new TransientFailure("there was no answer"),
            Outside::describe);
    return world.wire().call(Call.Port.PROVIDER, what, "", service);
  }

  private static String describe(Object result) {
    return result instanceof Api.Reply reply ? reply.status() + " " + reply.code() : "done";
  }
}
