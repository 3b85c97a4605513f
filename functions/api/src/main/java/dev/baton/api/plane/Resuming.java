package dev.baton.api.plane;

import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Leap;
import dev.baton.shared.plane.Halt;
import dev.baton.shared.plane.Halt.Stage;
import java.util.Optional;

/**
 * Lets a halted plane work again, having raised its numbers if another copy of it may have acted.
 */
record Resuming(Platform platform, Stages stages) {
  /**
   * What the caller vouches for.
   *
   * @param restored that the state has gone back in a way that the plane cannot see
   * @param discardExport that no other plane runs from its export, or ever will
   */
  record Word(boolean restored, boolean discardExport) {}

  /** Refuses unless the plane may resume, and returns whether that would raise its numbers. */
  boolean check(Word word) {
    return raises(stages.current(), word);
  }

  /** Takes the plane one request's worth towards working. */
  void advance(Word word, String by) {
    Optional<Halt> halt = stages.current();
    if (!raises(halt, word)) {
      halt.ifPresent(stages::lift);
    } else if (halt.isEmpty() || halt.get().isUnwritten()) {
      stages.begin(Stage.RAISING, by, null);
    } else if (!halt.get().is(Stage.RAISING)) {
      Halt from = halt.get();
      boolean still = from.is(Stage.IMPORTED, Stage.EXPORTED);
      Halt raising = from.enter(Stage.RAISING);
      stages.change(from, still ? raising.stillAlready() : raising);
    } else {
      raiseSome(halt.get());
    }
  }

  private static boolean raises(Optional<Halt> found, Word word) {
    if (found.isEmpty()) {
      return word.restored();
    }
    Halt halt = found.get();
    return switch (halt.stage()) {
      case STOPPING_TO_EXPORT, EXPORTING, STOPPING_TO_IMPORT -> word.restored();
      case IMPORTED, RESTORED, RAISING -> true;
      case IMPORTING, CLEARING -> throw halt.refusal();
      case EXPORTED -> {
        if (!word.discardExport()) {
          throw Refusal.conflict(
              "exported",
              "this control plane has been exported, and two that act on the same things destroy"
                  + " each other's work. If no plane has resumed from the file, undo any import of"
                  + " it with `baton import --clear`, delete it, and run `baton resume"
                  + " --discard-export` here");
        }
        yield true;
      }
    };
  }

  private void raiseSome(Halt halt) {
    if (halt.cursor() == null && !halt.wasStillAlready() && !stages.isStill(halt)) {
      return;
    }
    Leap leap = new Leap(platform, halt);
    new Scan(platform)
        .visit(
            halt.cursor(),
            item -> {
              leap.raise(item);
              return true;
            })
        .ifPresentOrElse(key -> stages.change(halt, halt.past(key)), () -> stages.liftRaised(halt));
  }
}
