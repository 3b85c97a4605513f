package dev.baton.standin.gce;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.standin.gce.ComputeState.Group;
import dev.baton.standin.gce.ComputeState.Instance;
import dev.baton.standin.gce.ComputeState.Resize;
import dev.baton.standin.gce.ComputeState.Task;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;

/** Writes resources as Google does: 64-bit numbers as strings, and times in California's zone. */
record ComputeJson(ComputeModel model) {
  private static final String BASE = "https://www.googleapis.com/compute/v1/";

  ObjectNode request(Resize request) {
    Group group = request.order.group();
    ObjectNode json =
        kind("instanceGroupManagerResizeRequest")
            .put("id", request.id)
            .put("name", request.order.name())
            .put("creationTimestamp", time(request.createdAt))
            .put("zone", scope(group))
            .put("selfLink", BASE + group.path() + "/resizeRequests/" + request.order.name())
            .put("resizeBy", request.order.resizeBy())
            .put("state", model.shownState(request));
    if (!request.order.description().isEmpty()) {
      json.put("description", request.order.description());
    }
    json.putObject("requestedRunDuration")
        .put("seconds", Long.toString(request.order.seconds()))
        .put("nanos", 0);
    ObjectNode status = json.putObject("status");
    String reason = model.habits().reason;
    if (request.errorCode != null) {
      error(status, request.errorCode);
    } else if (request.state.equals("ACCEPTED") && reason != null) {
      error(status.putObject("lastAttempt"), reason);
    }
    return json;
  }

  ObjectNode operation(Task task) {
    ObjectNode json =
        kind("operation")
            .put("name", task.name)
            .put("zone", scope(task.group))
            .put("operationType", task.type)
            .put("insertTime", time(task.startedAt))
            .put("status", task.done ? "DONE" : "RUNNING");
    if (task.requestId != null) {
      json.put("clientOperationId", task.requestId);
    }
    if (task.done && task.errorCode != null) {
      error(json.put("httpErrorStatusCode", 400), task.errorCode);
    }
    return json;
  }

  ObjectNode group(Group group) {
    ObjectNode json =
        kind("instanceGroupManager")
            .put("name", group.name())
            .put(group.scope().startsWith("zones/") ? "zone" : "region", scope(group))
            .put("selfLink", BASE + group.path())
            .put("targetSize", entries(group, false).size());
    json.putObject("instanceLifecyclePolicy").put("defaultActionOnFailure", "DO_NOTHING");
    return json;
  }

  /** A queued VM is listed too, with a name and a URL but no id. */
  List<ObjectNode> members(Group group) {
    return entries(group, model.habits().listsShort).stream()
        .filter(it -> !model.habits().unlisted.contains(it.path("name").asText()))
        .toList();
  }

  private List<ObjectNode> entries(Group group, boolean leaveOutLagging) {
    List<ObjectNode> members = new ArrayList<>();
    for (Instance vm : model.instances(group)) {
      if (model.lags(vm)) {
        members.addAll(leaveOutLagging ? List.of() : List.of(placeholder(group, vm.name())));
        continue;
      }
      ObjectNode json =
          object()
              .put("name", vm.name())
              .put("id", vm.id())
              .put("instance", scope(group) + "/instances/" + vm.name())
              .put("instanceStatus", vm.deleting() ? "STOPPING" : "RUNNING")
              .put("currentAction", vm.deleting() ? "DELETING" : "NONE");
      if (vm.deleteAt() != Long.MAX_VALUE && model.habits().tellsTermination) {
        json.putObject("scheduling").put("terminationTimestamp", time(vm.deleteAt()));
      }
      members.add(json);
    }
    for (Resize request : model.requests(group)) {
      for (int i = 0; request.state.equals("ACCEPTED") && i < request.order.resizeBy(); i++) {
        members.add(placeholder(group, "queued-" + request.id + "-" + i));
      }
    }
    return members;
  }

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static ObjectNode kind(String kind) {
    return object().put("kind", "compute#" + kind);
  }

  private static ObjectNode placeholder(Group group, String name) {
    return object()
        .put("name", name)
        .put("instance", scope(group) + "/instances/" + name)
        .put("currentAction", "CREATING");
  }

  private static void error(ObjectNode parent, String code) {
    parent
        .putObject("error")
        .putArray("errors")
        .addObject()
        .put("code", code)
        .put("message", "The stand-in says so.");
  }

  private static String scope(Group group) {
    return BASE + "projects/" + group.project() + "/" + group.scope();
  }

  private static String time(long millis) {
    return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
        Instant.ofEpochMilli(millis).atOffset(ZoneOffset.ofHours(-8)));
  }
}
