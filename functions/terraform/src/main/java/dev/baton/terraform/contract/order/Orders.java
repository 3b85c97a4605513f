package dev.baton.terraform.contract.order;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Hashes;
import dev.baton.shared.Json;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Starter;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.OperationKind;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Table;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Starts operations on runs. */
public record Orders(Platform platform) {
  /**
   * A request, before the run has been looked at.
   *
   * @param body what tells a repeat from another use of the key
   */
  public record Wish(OperationKind kind, String run, String by, String key, JsonNode body) {
    Order order(String app, Object input, List<String> warnings) {
      Order order =
          new Order(
              kind,
              app,
              Kinds.resource(run),
              by,
              key,
              Hashes.sha256(Json.canonical(body)),
              Json.tree(input),
              warnings);
      // A check only plans.
      return kind.equals(Kinds.CHECK) ? order.with(Order.Trait.IGNORES_FREEZE) : order;
    }
  }

  /** What a wish comes to, given what is stored. */
  public record Terms(String app, Object input, List<String> warnings) {
    public Terms(String app, Object input) {
      this(app, input, List.of());
    }
  }

  /**
   * Starts the operation, or finds the one that the key started.
   *
   * @param judge throws a refusal; it is asked again once the claim is pinned
   */
  public String start(Wish wish, Supplier<Terms> judge) {
    Starter starter = new Starter(platform);
    Terms terms;
    try {
      requireUnlocked(wish);
      terms = judge.get();
    } catch (Refusal refusal) {
      return starter.repeatOr(refusal, wish.order("", Json.object(), List.of())).id();
    }
    Runnable unchanged =
        () -> {
          if (!judge.get().app().equals(terms.app())) {
            throw Refusal.notYet(wish.run() + " has just changed");
          }
        };
    try {
      return starter
          .start(wish.order(terms.app(), terms.input(), terms.warnings()), unchanged)
          .id();
    } catch (Refusal refusal) {
      boolean held = refusal.code().equals("busy") && refusal.reason() == Refusal.Reason.CONFLICT;
      throw held ? Refusal.conflict("locked", refusal.getMessage()) : refusal;
    }
  }

  /**
   * Starts the down of a run that has expired. The reaper and {@code baton reap} both come this
   * way.
   *
   * @param due whether it is time, asked once the claim is pinned
   */
  public String expire(String name, String by, Predicate<Deployment> due) {
    Deployments runs = new Deployments(platform);
    // The fence moves with each step, so repeats share a key and no later attempt does.
    String key = "expire/%s/%s/%d".formatted(name, runs.get(name).id(), runs.claim(name).fence());
    return start(
        new Wish(Kinds.DOWN, name, by, key, Json.object()),
        () -> {
          Deployment run = runs.get(name);
          if (!due.test(run)) {
            throw Refusal.conflict("not_due", name + " is not due any more");
          }
          return new Terms(run.app(), new Ask(name, null, null, null, false, Map.of(), true));
        });
  }

  private void requireUnlocked(Wish wish) {
    Claim claim = new Deployments(platform).claim(wish.run());
    Run holder = claim.unfinished().orElse(null);
    if (holder == null || holder.id().equals(Order.idFor(wish.key()))) {
      return;
    }
    throw Refusal.conflict(
        "locked",
        Lock.on(claim, new Table(platform))
            .map(
                lock ->
                    "%s has been locked since %s by the Terraform of %s: if that has died, `%s`"
                        .formatted(
                            wish.run(), lock.since(), lock.who(), lock.unlockCommand(wish.run())))
            .orElse(
                "%s is busy with %s %s: follow it with `baton op wait %s`"
                    .formatted(wish.run(), holder.kind().name(), holder.id(), holder.id())));
  }
}
