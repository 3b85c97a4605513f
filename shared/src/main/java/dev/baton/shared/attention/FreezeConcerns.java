package dev.baton.shared.attention;

import dev.baton.shared.state.Admission;
import java.time.Instant;
import java.util.List;

/** A freeze is easily forgotten. */
final class FreezeConcerns {
  private FreezeConcerns() {}

  static List<Concern> of(Admission admission, Instant now) {
    Admission.Freeze freeze = admission.freeze();
    if (freeze == null) {
      return List.of();
    }
    String app = admission.name();
    String message =
        "%s has been frozen by %s since %s: %s"
            .formatted(app, freeze.by(), Concern.time(freeze.at()), freeze.reason());
    return List.of(
        Concern.of(Topic.APP_FROZEN, app, message, "baton unfreeze " + app)
            .in(app)
            .begunAt(freeze.at()));
  }
}
