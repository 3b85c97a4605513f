package dev.baton.acceptance.soak;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.acceptance.soak.Finding.Broken;
import dev.baton.standin.gce.ComputeState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Holds what was seen against what was promised. It looks at nothing itself. */
final class Checks {
  /** Fewer samples than this cannot tell a leak from a warm-up. */
  static final int SAMPLES_FOR_A_TREND = 9;

  private Checks() {}

  static List<Finding> writes(List<String> acknowledged, List<String> stored) {
    Set<String> kept = new HashSet<>();
    List<String> doubled = stored.stream().filter(it -> !kept.add(it)).toList();
    return Broken.WRITE.each(
        Stream.concat(
            acknowledged.stream().filter(it -> !kept.contains(it)).map(it -> it + " is lost"),
            doubled.stream().map(it -> it + " is stored twice")));
  }

  /** Each of those wanted is there once, and nothing else is. */
  static List<Finding> exactly(String noun, List<String> wanted, List<String> found) {
    List<String> extra = new ArrayList<>(found);
    List<String> missing = wanted.stream().filter(it -> !extra.remove(it)).toList();
    return Broken.LEAK.each(
        Stream.concat(
            extra.stream().map(it -> noun + " " + it + " is left over"),
            missing.stream().map(it -> noun + " " + it + " is missing")));
  }

  static List<Finding> none(String noun, List<String> found) {
    return exactly(noun, List.of(), found);
  }

  /** Fly has the machines of the app's release and no other, and each serves. */
  static List<Finding> machines(JsonNode app, JsonNode atFly) {
    return exactly(
        "machine",
        app.at("/release/machines").valueStream().map(it -> text(it, "id") + " started").toList(),
        atFly
            .valueStream()
            .filter(it -> !text(it, "state").equals("destroyed"))
            .map(
                it ->
                    text(it, "id")
                        + (it.path("cordoned").asBoolean() ? " cordoned" : " " + text(it, "state")))
            .toList());
  }

  /** With every request released, nothing waits or bills, and no name was bought twice. */
  static List<Finding> purchases(ComputeState google) {
    Set<String> names = new HashSet<>();
    return Broken.LEAK.each(
        Stream.of(
                google.instances.stream().map(it -> "VM " + it.name() + " still bills"),
                google.requests.stream()
                    .filter(it -> it.waiting() && !it.gone)
                    .map(it -> "request " + it.order.name() + " is still queued"),
                google.requests.stream()
                    .filter(it -> !names.add(it.order.name()))
                    .map(it -> "request " + it.order.name() + " was made twice"))
            .flatMap(Function.identity()));
  }

  /** No operation of a listing runs or waits, and nothing in it needs a person. */
  static List<Finding> atRest(JsonNode listing) {
    return Broken.STRANDED.each(
        Stream.concat(
            listing
                .path("operations")
                .valueStream()
                .filter(it -> !text(it, "state").matches("succeeded|failed|aborted"))
                .map(
                    it ->
                        "%s %s is %s at %s"
                            .formatted(
                                text(it, "kind"),
                                text(it, "id"),
                                text(it, "state"),
                                text(it, "step"))),
            listing.path("attention").valueStream().map(it -> "needs a person: " + it)));
  }

  /**
   * Takes the samples of one life of one process. The first third is its warm-up. A leak lifts the
   * median of the last third above that of the middle one. Neither a burst of work does, nor a lull
   * in which idle threads end.
   */
  static List<Finding> growth(List<Vitals> life) {
    int size = life.size();
    if (size < SAMPLES_FOR_A_TREND) {
      return List.of();
    }
    List<Finding> found = new ArrayList<>();
    for (Vitals.Gauge gauge : Vitals.Gauge.values()) {
      long before = gauge.median(life.subList(size / 3, size * 2 / 3));
      long after = gauge.median(life.subList(size * 2 / 3, size));
      if (after - before > gauge.allowance) {
        String what = "%s: %s rose from %d to %d";
        found.add(
            new Finding(
                Broken.PROCESS, what.formatted(life.get(0).process(), gauge.title, before, after)));
      }
    }
    return found;
  }

  private static String text(JsonNode node, String field) {
    return node.path(field).asText();
  }
}
