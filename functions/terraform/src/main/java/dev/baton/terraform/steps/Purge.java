package dev.baton.terraform.steps;

import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.terraform.contract.record.Folder;
import dev.baton.terraform.contract.record.Litter;
import java.time.Duration;
import java.util.function.Function;

/** Deletes a folder that nothing refers to any more, and has it looked at again for stragglers. */
record Purge(Function<Tending, Folder> folder) implements Step<Tending> {
  private static final Duration STRAGGLERS = Folder.URL_LIFE.multipliedBy(2);

  static Purge uploads() {
    return new Purge(Tending::uploads);
  }

  static Purge run() {
    return new Purge(op -> Folder.ofRun(op.run().id()));
  }

  @Override
  public String name() {
    return "purge";
  }

  @Override
  public Decision run(Tending op) {
    Folder doomed = folder.apply(op);
    op.step
        .records()
        .change(Litter.TYPE, op.id(), unused -> new Litter(doomed, op.step.now().plus(STRAGGLERS)));
    return doomed.deleteSome(op.blobs)
        ? Decision.nothingToDo()
        : Decision.progressed(Duration.ZERO, "Deleting files");
  }
}
