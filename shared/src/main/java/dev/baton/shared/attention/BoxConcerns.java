package dev.baton.shared.attention;

import dev.baton.shared.box.Box;
import dev.baton.shared.box.Presence;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What a box can need a person for. One that a person has fenced or removed needs nothing. */
final class BoxConcerns {
  private BoxConcerns() {}

  static List<Concern> of(Table table, Box box, Instant now) {
    if (box.state() == Box.State.UNTRUSTED) {
      String doubt =
          "has a roster entry whose signature does not verify. Find out who wrote to the table.";
      return List.of(concern(Topic.BOX_UNTRUSTED, box, doubt));
    }
    Box.Enrollment enrollment = box.enrollment();
    if (box.state() != Box.State.ACTIVE || enrollment == null) {
      return List.of();
    }
    Optional<Presence> presence = Presence.of(table, box);
    if (Presence.isMissed(table, box, presence, now)) {
      Instant heard = presence.map(Presence::lastSeen).orElse(enrollment.joinedAt());
      String silence =
          "has been silent since %s. Its workloads may still be running."
              .formatted(Concern.time(heard));
      return List.of(concern(Topic.BOX_SILENT, box, silence).begunAt(heard));
    }
    List<String> troubles = presence.map(it -> it.said().troubles()).orElse(List.of());
    return troubles.isEmpty()
        ? List.of()
        : List.of(concern(Topic.BOX_TROUBLED, box, "reports: " + String.join("; ", troubles)));
  }

  private static Concern concern(Topic type, Box box, String predicate) {
    String name = box.name();
    return Concern.of(type, name, "The box " + name + " " + predicate, "baton box show " + name)
        .on(name);
  }
}
