package dev.baton.terraform.aws;

import dev.baton.shared.Refusal;
import dev.baton.terraform.port.Launcher;

/** The launcher of a stack that has no runner. */
record SwitchedOff() implements Launcher {
  @Override
  public void launch(String job, String token) {
    throw Refusal.conflict(
        "runner_unavailable", "the runner is switched off; set the stack's parameter RunnerImage");
  }

  @Override
  public Sighting look(String job) {
    return new Sighting(Presence.UNHEARD_OF, null);
  }

  @Override
  public void stop(String job) {}

  @Override
  public boolean isSwitchedOff() {
    return true;
  }
}
