package dev.baton.terraform.steps;

import static java.util.Objects.requireNonNull;

import dev.baton.shared.Refusal;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.terraform.contract.order.Kinds;
import dev.baton.terraform.contract.record.Reservations;
import java.util.Optional;

/** Takes the state's lineage and, if the module uses one, a slot. */
record Reserve() implements Step<Tending> {
  @Override
  public String name() {
    return Kinds.RESERVE_STEP;
  }

  @Override
  public Decision run(Tending op) {
    try {
      Optional<Integer> slot =
          new Reservations(op.platform)
              .take(
                  requireNonNull(op.ask().adoption()), new Reservations.Holder(op.name(), op.id()));
      op.step.save(op.notes().withSlot(slot.orElse(null)));
      return Decision.advance(
          "Reserved the lineage" + slot.map(it -> " and slot " + it).orElse(""));
    } catch (Refusal lost) {
      return Decision.fail(lost.code(), "Refused: " + lost.getMessage() + ".");
    }
  }
}
