package dev.baton.terraform.reap;

import dev.baton.shared.Lists;
import dev.baton.shared.Page;
import dev.baton.shared.Refusal;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.terraform.contract.file.StateFile;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Strikes out each expired resource that some run's state has. States are read only while one is
 * left.
 */
record MatchStates(Blobs blobs) implements Step<Reap> {
  /** Some resources have no {@code arn} in a state, only an id that is unique by itself. */
  private static final Pattern UNIQUE_ID =
      Pattern.compile(".*[/:]([a-z]+(?:-[a-z]+)*-[0-9a-f]{8,17})");

  private static final int PAGE = 25;

  @Override
  public String name() {
    return "match-states";
  }

  @Override
  public Decision run(Reap reap) {
    if (reap.findings().orphans().isEmpty()) {
      return Decision.nothingToDo();
    }
    Page<Deployment> page =
        new Deployments(reap.platform).list(null, reap.findings().cursor().after(), PAGE);
    Decision more =
        Decision.progressed(Duration.ZERO, "Looking for the expired resources in states");
    for (Deployment run : page.items()) {
      if (run.status().isLive()) {
        strikeOut(reap, run);
      }
      reap.note(it -> it.at(new Findings.Cursor(0, run.name(), Duration.ZERO)));
      if (!reap.step.hasTime()) {
        return more;
      }
    }
    reap.note(it -> it.at(new Findings.Cursor(0, page.next(), Duration.ZERO)));
    return page.next() == null ? Decision.nothingToDo() : more;
  }

  private void strikeOut(Reap reap, Deployment run) {
    Map<String, String> arnByName = new HashMap<>();
    for (Findings.Orphan orphan : reap.findings().orphans()) {
      Matcher id = UNIQUE_ID.matcher(orphan.arn());
      arnByName.put(orphan.arn(), orphan.arn());
      arnByName.put(id.matches() ? id.group(1) : orphan.arn(), orphan.arn());
    }
    Set<String> known = new HashSet<>();
    try {
      StateFile.scan(
          run.state().folder().open(blobs, run.state().state().file()),
          "it",
          name -> Optional.ofNullable(arnByName.get(name)).ifPresent(known::add));
    } catch (IOException | Refusal e) {
      giveUp(reap, "the state of " + run.name() + " could not be read: " + e.getMessage());
    }
    reap.note(
        it -> it.withOrphans(Lists.without(it.orphans(), orphan -> known.contains(orphan.arn()))));
  }

  @Override
  public Optional<Decision> overdue(Reap reap, String problem) {
    giveUp(reap, problem);
    return Optional.of(Decision.nothingToDo());
  }

  /** What has not been compared with every state is not called an orphan. */
  private static void giveUp(Reap reap, String problem) {
    for (Findings.Orphan unknown : reap.findings().orphans()) {
      reap.note(it -> it.unchecked(unknown.arn() + " has expired, and " + problem));
    }
    reap.note(it -> it.withOrphans(List.of()));
  }
}
