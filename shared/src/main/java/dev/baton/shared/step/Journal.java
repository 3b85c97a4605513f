package dev.baton.shared.step;

import dev.baton.shared.state.Effect;
import java.util.List;
import java.util.Optional;

/** The operation's unsettled effects. While there is one, the operation cannot end. */
public interface Journal {

  /**
   * Durably notes a call, with the checkpoint, before it is sent. It stays uncertain until it is
   * settled. A worker that has been superseded does not return from this.
   *
   * @return true if an earlier sending of the same call is still uncertain
   */
  boolean begin(String id, String target);

  /** Says that the call's outcome is known, and that the checkpoint accounts for it. */
  void settle(String id);

  List<Effect> uncertain();

  default boolean isUncertain(String id) {
    return uncertain().stream().anyMatch(effect -> effect.id().equals(id));
  }

  /**
   * Takes what an operator has said about an effect, if anything: true for applied. The step checks
   * it as far as it can before it settles the effect.
   */
  Optional<Boolean> takeOperatorsWord(String id);
}
