package dev.baton.terraform.contract.record;

import dev.baton.shared.Hashes;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.engine.Attachments;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The jobs' items, on which a runner and the step that watches it race. */
public record Jobs(Table table) {
  private static final ItemType<Job> TYPE = new ItemType<>(Job.class, 1);
  private static final Pattern TOKEN =
      Pattern.compile("(job-[0-9a-f]{20}-\\d{1,11})\\.[0-9a-f]{48}");

  public static String id(String operation, long fence) {
    return prefix(operation) + fence;
  }

  public static boolean isOf(String operation, @Nullable String job) {
    return job != null && job.startsWith(prefix(operation));
  }

  private static String prefix(String operation) {
    return operation.replace("op-", "job-") + "-";
  }

  public static String newToken(String job, Platform platform) {
    return job + "." + platform.newId() + platform.newId();
  }

  /** The job of a token, unless it is closed. */
  public Optional<Job> ofToken(String token) {
    Matcher parts = TOKEN.matcher(token);
    String hash = Hashes.sha256(token);
    return (parts.matches() ? table.find(TYPE, key(parts.group(1))) : Optional.<Row<Job>>empty())
        .map(Row::value)
        .filter(job -> !job.closed() && Hashes.same(hash, job.brief().tokenSha256()));
  }

  /** Does nothing if a later worker has closed it already. */
  public void open(Job.Brief brief) {
    new Attachments(table).add(brief.operation(), key(brief.id()).partition());
    table.putOnce(TYPE, key(brief.id()), new Job(brief, null, 0, null, false));
  }

  public Job read(Job.Brief brief) {
    return row(brief).value();
  }

  /** A runner's change, which a closed job refuses. */
  public Job change(Job.Brief brief, UnaryOperator<Job> change) {
    return table.update(() -> row(brief), job -> change.apply(requireOpen(job))).value();
  }

  public Job close(Job.Brief brief) {
    return table.update(() -> row(brief), Job::shut).value();
  }

  /** If it comes back closed and not begun, it has done nothing and never will. */
  public Job closeUnlessBegun(Job.Brief brief) {
    return table.update(() -> row(brief), job -> job.runner() == null ? job.shut() : job).value();
  }

  public static Job requireOpen(Job job) {
    if (job.closed()) {
      throw Refusal.unauthenticated("the job is over");
    }
    return job;
  }

  private Row<Job> row(Job.Brief brief) {
    return table.read(TYPE, key(brief.id()), new Job(brief, null, 0, null, false));
  }

  private static Key key(String id) {
    return new Key("job#" + id, "job");
  }
}
