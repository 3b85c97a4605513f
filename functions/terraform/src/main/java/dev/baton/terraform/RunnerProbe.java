package dev.baton.terraform;

import dev.baton.shared.Check;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.port.Launcher;
import java.util.ArrayList;
import java.util.List;

/** Whether runs can be checked and destroyed. It starts no job. */
record RunnerProbe(Platform platform, Launcher launcher) {
  /** No job has this id, so looking for it only proves the right to look. */
  private static final String NO_JOB = "probe";

  Check check(String name) {
    if (!launcher.isSwitchedOff()) {
      launcher.look(NO_JOB);
      return Check.ok(name, "its launcher answers");
    }
    List<String> live = liveRuns();
    return live.isEmpty()
        ? Check.skipped(name, "switched off, and no run needs it")
        : Check.broken(
            name,
            "switched off, so " + Check.some(live) + " cannot be checked or destroyed",
            "Deploy the stack with the parameter RunnerImage set.");
  }

  private List<String> liveRuns() {
    List<String> live = new ArrayList<>();
    String after = null;
    do {
      Page<Deployment> page = new Deployments(platform).list(null, after, 100);
      page.items().stream()
          .filter(run -> run.status().isLive())
          .forEach(run -> live.add(run.name()));
      after = page.next();
    } while (after != null && live.isEmpty());
    return live;
  }
}
