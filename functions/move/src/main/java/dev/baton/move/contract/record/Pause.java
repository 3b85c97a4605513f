package dev.baton.move.contract.record;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.state.Run;

/** The facts of a checkpoint that tell whether an instance's writes are paused. */
public final class Pause {
  public static final String ASKED = "sealAsked";
  public static final String ENDED = "resumed";

  private Pause() {}

  /** Whether only this control plane is about to end it. One that waits for a person is not. */
  public static boolean isOn(Run run) {
    JsonNode facts = run.work().checkpoint();
    return facts != null
        && facts.has(ASKED)
        && !facts.has(ENDED)
        && run.position().waiting() == null;
  }
}
