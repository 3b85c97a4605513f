package dev.baton.api.doctor;

import dev.baton.shared.Check;
import dev.baton.shared.Names;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.Version;
import dev.baton.shared.box.Box;
import dev.baton.shared.box.Presence;
import dev.baton.shared.box.Roster;
import dev.baton.shared.plane.Halts;
import dev.baton.shared.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What the table says of a halt, the scheduled functions, the boxes, and which release each part
 * is.
 */
record PlaneChecks(Platform platform, Roster roster) {
  /** Each costs a read, and the reply must come within the gateway's time. */
  private static final int MAX_BOXES = 500;

  /** Takes the version of each function that has answered. */
  List<Check> all(Map<String, String> answered) {
    Map<String, String> functions = new TreeMap<>(answered);
    Map<String, String> agents = new TreeMap<>();
    List<Check> checks = new ArrayList<>();
    checks.add(Check.attempt("halt", this::halt));
    for (Scheduled scheduled : Scheduled.values()) {
      checks.add(Check.attempt(scheduled.function(), () -> scheduled.check(platform, functions)));
    }
    checks.add(Check.attempt("boxes", () -> boxes(agents)));
    checks.add(functionVersions(functions));
    checks.add(agentVersions(agents));
    return checks;
  }

  private Check halt() {
    return new Halts(platform)
        .current()
        .map(it -> Check.broken("halt", it.message(), "Run `" + it.next() + "`."))
        .orElseGet(() -> Check.ok("halt", "the control plane is not halted"));
  }

  private Check boxes(Map<String, String> versions) {
    Page<Box> page = roster.list(null, MAX_BOXES);
    List<String> untrusted = new ArrayList<>();
    List<String> silent = new ArrayList<>();
    int active = 0;
    for (Box box : page.items()) {
      if (box.state() == Box.State.UNTRUSTED) {
        untrusted.add(box.name());
      } else if (box.state() == Box.State.ACTIVE) {
        active++;
        Optional<Presence> presence = Presence.of(new Table(platform), box);
        presence.ifPresent(it -> versions.put(box.name(), it.said().version()));
        if (Presence.isSilent(box, presence, platform.now())) {
          silent.add(box.name());
        }
      }
    }
    if (!untrusted.isEmpty()) {
      return Check.broken(
          "boxes",
          "the roster's signature does not verify for " + Check.some(untrusted),
          "Find out who wrote to the table or removed the roster's key, then enroll each again"
              + " with `baton box add`.");
    }
    if (!silent.isEmpty()) {
      return Check.warning(
          "boxes",
          "silent: " + Check.some(silent),
          "Start `baton agent` there. If a box is off for good, see `baton box fence --help`.");
    }
    String more = page.next() == null ? "" : "; only the first " + MAX_BOXES + " were checked";
    return active == 0
        ? Check.skipped("boxes", "none is active" + more)
        : Check.ok("boxes", active + " active, and none is silent" + more);
  }

  private static Check functionVersions(Map<String, String> versions) {
    return compare(
        "version/functions",
        versions,
        "Run `sam deploy` again and let it finish. A scheduled function shows its own at its next"
            + " run.");
  }

  private static Check agentVersions(Map<String, String> versions) {
    return compare(
        "version/agents",
        versions,
        "Install the API's release there and restart `baton agent`; its workloads keep running.");
  }

  private static Check compare(String name, Map<String, String> versions, String fix) {
    String own = Version.current();
    List<String> others =
        versions.entrySet().stream()
            .filter(it -> !it.getValue().equals(own))
            .map(it -> it.getKey() + " is " + Names.oneLine(it.getValue(), 40))
            .toList();
    if (versions.isEmpty()) {
      return Check.skipped(name, "none has reported");
    }
    return others.isEmpty()
        ? Check.ok(name, "all that reported are " + own + ", like the API")
        : Check.warning(name, "the API is " + own + ", but " + Check.some(others), fix);
  }
}
