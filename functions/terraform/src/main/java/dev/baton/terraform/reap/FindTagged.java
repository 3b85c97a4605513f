package dev.baton.terraform.reap;

import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Page;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.terraform.contract.record.Times;
import dev.baton.terraform.port.TaggedResources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Collects the resources whose expiry tag is past, a page at a time. A failed query is not an empty
 * one.
 */
record FindTagged(TaggedResources tagged) implements Step<Reap> {
  private static final Duration TOO_SLOW = Duration.ofMinutes(2);
  private static final int MAX_CHARACTERS = 100_000;

  @Override
  public String name() {
    return "find-tagged";
  }

  @Override
  public Decision run(Reap reap) {
    List<String> regions = tagged.regions();
    Findings.Cursor at = reap.findings().cursor();
    if (regions.isEmpty()) {
      reap.note(
          it ->
              it.unchecked(
                  "No region is set in which to look for orphans (BATON_ORPHAN_REGIONS)."));
    }
    if (at.region() >= regions.size()) {
      reap.note(it -> it.at(Findings.Cursor.START));
      return Decision.nothingToDo();
    }
    String region = regions.get(at.region());
    Findings.Cursor next =
        query(reap, region, at).orElse(new Findings.Cursor(at.region() + 1, null, Duration.ZERO));
    reap.note(it -> it.at(next));
    return Decision.progressed(Duration.ZERO, "Looking for orphans in " + region);
  }

  /** Returns where to go on in this region, if anywhere. */
  private Optional<Findings.Cursor> query(Reap reap, String region, Findings.Cursor at) {
    Instant began = reap.step.now();
    Page<TaggedResources.Tagged> page;
    try {
      page = tagged.page(region, at.after());
    } catch (TransientFailure e) {
      reap.note(it -> it.unchecked(region + ": " + e.getMessage()));
      return Optional.empty();
    }
    reap.note(it -> withPage(it, page.items(), region, began));
    Duration spent = at.spent().plus(Duration.between(began, reap.step.now()));
    if (page.next() != null && spent.compareTo(TOO_SLOW) >= 0) {
      reap.note(it -> it.unchecked(region + ": the query took over " + Durations.format(TOO_SLOW)));
      return Optional.empty();
    }
    return Optional.ofNullable(page.next())
        .map(token -> new Findings.Cursor(at.region(), token, spent));
  }

  private static Findings withPage(
      Findings before, List<TaggedResources.Tagged> page, String region, Instant now) {
    Findings findings = before;
    List<Findings.Orphan> past = new ArrayList<>(before.orphans());
    int characters = Json.write(past).length();
    for (TaggedResources.Tagged resource : page) {
      Optional<Instant> expiry = Times.parse(resource.expiresAt().strip());
      if (expiry.isEmpty()) {
        findings =
            findings.unchecked(
                resource.arn()
                    + ": its tag "
                    + Names.quote(resource.expiresAt())
                    + " is not a time");
      } else if (!expiry.get().isAfter(now)
          && past.stream().noneMatch(it -> it.arn().equals(resource.arn()))) {
        Findings.Orphan orphan = new Findings.Orphan(resource.arn(), region, expiry.get());
        characters += Json.write(orphan).length();
        if (characters > MAX_CHARACTERS) {
          findings =
              findings.unchecked(region + ": more resources have expired than one reap lists");
          break;
        }
        past.add(orphan);
      }
    }
    return findings.withOrphans(past);
  }
}
