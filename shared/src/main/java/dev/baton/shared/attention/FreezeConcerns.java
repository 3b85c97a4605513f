package dev.baton.shared.attention;

import dev.baton.shared.state.Admission;
import java.time.Instant;
import java.util.List;

/** A freeze is easily forgotten. */
final class FreezeConcerns {
  private FreezeConcerns() {}

  static List<Concern> of(Admission admission, Instant now) {
    Admission.Freeze freeze = admission.freezeAt(now).orElse(null);
    if (freeze == null) {
      return List.of();
    }
    String app = admission.name();
    boolean every = app.equals(Admission.EVERY_APP);
    String message =
        "%s has been frozen by %s since %s%s: %s"
            .formatted(
                every ? "every app" : app,
                freeze.by(),
                Concern.time(freeze.at()),
                freeze.until() == null ? "" : ", until " + Concern.time(freeze.until()),
                freeze.reason());
    Concern concern =
        Concern.of(Topic.APP_FROZEN, app, message, "baton unfreeze " + (every ? "--all" : app))
            .begunAt(freeze.at());
    return List.of(every ? concern : concern.in(app));
  }
}
