package dev.baton.terraform.reap;

import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.Retention;
import dev.baton.shared.Unreadable;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.engine.Hint;
import dev.baton.shared.engine.Timing;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import dev.baton.terraform.contract.model.Upload;
import dev.baton.terraform.contract.order.Kinds;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.contract.record.Folder;
import dev.baton.terraform.contract.record.Status;
import dev.baton.terraform.contract.record.Version;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Deletes the states that runs replaced long ago, with the blobs that nothing else has. */
public record OldStates(Platform platform, Blobs blobs, Retention retention) {
  /** However old they are, the current one included. */
  public static final int KEPT = 10;

  private static final int PAGE = 50;

  /** Does a page of runs, and sends a hint for the rest. The hint names the last one done. */
  void attend(Hint.RecordDue hint) {
    Instant deadline = platform.now().plus(Timing.STEP_BUDGET.dividedBy(2));
    String reached = hint.name();
    Page<Deployment> page = new Deployments(platform).list(null, reached, PAGE);
    for (Deployment run : page.items()) {
      if (!thin(run, deadline)) {
        goOnAfter(reached);
        return;
      }
      reached = run.name();
    }
    if (page.next() != null) {
      goOnAfter(page.next());
    }
  }

  private void goOnAfter(String name) {
    Hint rest = new Hint.RecordDue(Hint.RecordDue.OLD_STATES.partition(), name);
    platform.queue(Kinds.QUEUE).send(rest.encode(), Duration.ZERO);
  }

  /**
   * With the claim free, every operation and job that wrote one of these versions has ended, and no
   * later one gets its folder. The backend's folder takes only higher serials. So a blob that is
   * chosen here is never wanted again, however late it is deleted.
   *
   * @return false if the time ran out
   */
  private boolean thin(Deployment run, Instant deadline) {
    Deployments runs = new Deployments(platform);
    if (run.status() != Status.READY
        || run.state().number() <= KEPT
        || runs.claim(run.name()).run() != null) {
      return true;
    }
    try {
      return delete(run, runs.earlier(run), deadline);
    } catch (Unreadable e) {
      platform.log().failure("expiring the states of " + run.name(), e);
      return true;
    }
  }

  private boolean delete(Deployment run, List<Row<Version>> earlier, Instant deadline) {
    Table table = new Table(platform);
    Map<String, Long> lastUse = lastUses(run, earlier);
    Instant cutoff = retention.cutoff(platform.now());
    for (int index = 0; index + KEPT <= earlier.size(); index++) {
      Row<Version> row = earlier.get(index);
      Version old = row.value();
      if (!earlier.get(index + 1).value().savedAt().isBefore(cutoff)) {
        break;
      }
      // Hidden first and deleted last, so that a kill leaves no dead link and no unowned blob.
      Row<Version> hidden = table.write(row, old.asExpired(platform.now())).orElse(null);
      if (hidden == null) {
        break;
      }
      blobs.delete(blobsOf(old).filter(key -> lastUse.remove(key, old.number())).toList());
      table.delete(hidden);
      if (platform.now().isAfter(deadline)) {
        return false;
      }
    }
    return true;
  }

  /** Versions of one folder share equal parts, and the adopted one may share the backup's. */
  private static Map<String, Long> lastUses(Deployment run, List<Row<Version>> earlier) {
    Map<String, Long> lastUse = new HashMap<>();
    for (Row<Version> row : earlier) {
      blobsOf(row.value()).forEach(key -> lastUse.put(key, row.value().number()));
    }
    Stream<String> backup =
        Stream.ofNullable(run.identity().backup())
            .flatMap(file -> blobsOf(Folder.of(run.id(), run.id()), file));
    Stream.concat(backup, blobsOf(run.state())).forEach(key -> lastUse.put(key, Long.MAX_VALUE));
    return lastUse;
  }

  private static Stream<String> blobsOf(Version version) {
    return blobsOf(version.folder(), version.state().file());
  }

  private static Stream<String> blobsOf(Folder folder, Upload file) {
    return file.parts().stream().map(part -> folder.path() + part);
  }
}
