package dev.baton.capacity.survey;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.capacity.contract.Kinds;
import dev.baton.capacity.contract.model.Place;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.google.Budget;
import dev.baton.capacity.google.ComputeClient;
import dev.baton.capacity.google.ComputeClient.Cursor;
import dev.baton.capacity.google.GoogleAccess;
import dev.baton.capacity.google.GoogleException;
import dev.baton.capacity.google.GoogleException.Kind;
import dev.baton.capacity.google.GroupPage;
import dev.baton.capacity.google.ResizeRequest;
import dev.baton.capacity.work.Inspection;
import dev.baton.shared.Json;
import dev.baton.shared.Page;
import dev.baton.shared.Platform;
import dev.baton.shared.step.Decision;
import dev.baton.shared.step.Step;
import dev.baton.shared.step.StepContext;
import dev.baton.shared.step.Workflow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pages through every group of a project and every request of each, as far as a step has time. */
public record Survey(Platform platform, GoogleAccess access) implements Step<StepContext> {
  private static final int SIDE_BY_SIDE = 4;
  private static final int MAX_READS = 100_000;

  /** A group that Google has failed to list for this long is reported as unreachable. */
  private static final Duration GROUP_PATIENCE = Duration.ofSeconds(10);

  /**
   * The checkpoint.
   *
   * @param groupPage the token of the next page of groups
   * @param todo the pages of requests that are still to be read
   */
  record Walk(
      boolean moreGroups, @Nullable String groupPage, List<Cursor> todo, int reads, Tally tally) {
    boolean done() {
      return !moreGroups && todo.isEmpty();
    }
  }

  public Workflow<StepContext> workflow() {
    return new Workflow<>(Kinds.SURVEY, List.of(this), List.of(), Function.identity());
  }

  @Override
  public String name() {
    return "survey";
  }

  @Override
  public Decision run(StepContext step) {
    String project = step.order().input().path("project").asText();
    ComputeClient google = new ComputeClient(access, new Budget(platform.clock(), step.deadline()));
    Walk began = step.checkpoint(Walk.class).orElse(new Walk(true, null, List.of(), 0, Tally.NONE));
    Walk walk = began;
    try {
      while (!walk.done() && step.hasTime() && walk.reads() < MAX_READS) {
        boolean patient =
            !walk.equals(began) || step.position().spent().compareTo(GROUP_PATIENCE) < 0;
        walk =
            walk.todo().isEmpty()
                ? groups(google, project, walk)
                : requests(google, step, walk, patient);
        step.save(walk);
      }
    } catch (GoogleException e) {
      if (walk.equals(began)) {
        return new Decision.Fail(Inspection.refusal(e), Json.object().put("refused", true));
      }
    }
    Tally tally = walk.tally();
    if (walk.reads() >= MAX_READS) {
      return Decision.fail(
          "too_large", "Google's lists did not end after " + MAX_READS + " reads.");
    }
    if (!walk.done()) {
      return Decision.progressed(Duration.ZERO, "Found " + tally.groups() + " groups so far");
    }
    return new Decision.Finish(
        "Groups: %d. Requests with no record: %d. Unreachable: %d."
            .formatted(tally.groups(), tally.unrecorded().size(), tally.unreachable().size()),
        ((ObjectNode) Json.tree(tally)).put("project", project));
  }

  private static Walk groups(ComputeClient google, String project, Walk walk) {
    GroupPage page = google.groups(project, walk.groupPage());
    Tally tally = walk.tally().plusGroups(page.groups().size());
    for (String scope : page.unreachable()) {
      tally = tally.plusUnreachable(scope);
    }
    List<Cursor> todo = page.groups().stream().map(place -> new Cursor(place, null)).toList();
    return new Walk(page.next() != null, page.next(), todo, walk.reads() + 1, tally);
  }

  private static Walk requests(ComputeClient google, StepContext step, Walk walk, boolean patient) {
    List<Cursor> batch = walk.todo().subList(0, Math.min(SIDE_BY_SIDE, walk.todo().size()));
    List<Cursor> todo = new ArrayList<>(walk.todo().subList(batch.size(), walk.todo().size()));
    List<Supplier<Page<ResizeRequest>>> pages = google.requestPages(batch);
    Tally tally = walk.tally();
    for (int i = 0; i < batch.size(); i++) {
      Place place = batch.get(i).place();
      try {
        Page<ResizeRequest> page = pages.get(i).get();
        for (ResizeRequest request : page.items()) {
          if (request.marker().isBatons()) {
            tally =
                isRecorded(step, request)
                    ? tally.plusRecorded()
                    : tally.plus(Stray.of(place, request));
          }
        }
        if (page.next() != null) {
          todo.add(new Cursor(place, page.next()));
        }
      } catch (GoogleException e) {
        if (e.is(Kind.THROTTLED) || (patient && !e.is(Kind.DENIED, Kind.INVALID))) {
          throw e;
        }
        tally =
            tally.plusUnreachable(
                "zones/" + place.zone() + "/instanceGroupManagers/" + place.mig());
      }
    }
    return new Walk(walk.moreGroups(), walk.groupPage(), todo, walk.reads() + batch.size(), tally);
  }

  private static boolean isRecorded(StepContext step, ResizeRequest request) {
    return Place.isName(request.name())
        && step.records()
            .read(Capacity.TYPE, request.name())
            .filter(
                it ->
                    request.marker().isOf(it.purchase()) && !it.contradictedBy(request.sighting()))
            .isPresent();
  }
}
