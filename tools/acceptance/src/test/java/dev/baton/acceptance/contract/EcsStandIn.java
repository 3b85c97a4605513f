package dev.baton.acceptance.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.baton.acceptance.support.ScriptedServer;
import dev.baton.shared.Json;
import dev.baton.shared.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * A stand-in for the task calls of ECS and for S3's PUT, written from their documentation. It is
 * not the real service. A task is listed, described and stopped only when the test says so.
 */
public final class EcsStandIn implements HttpHandler {
  /** Less than was asked for, as ECS may answer. */
  private static final int PAGE = 60;

  /** One task, and how much of it ECS shows. */
  static final class Task {
    final ObjectNode shown = Json.object();
    JsonNode request = Json.object();
    volatile boolean listed = true;
    volatile boolean described = true;

    String arn() {
      return shown.path("taskArn").asText();
    }

    Task is(String desired, String last) {
      shown.put("desiredStatus", desired).put("lastStatus", last);
      return this;
    }
  }

  private record Reply(int status, String body) {}

  final List<Task> tasks = new CopyOnWriteArrayList<>();
  final List<String> calls = new CopyOnWriteArrayList<>();
  final Map<String, String> files = new ConcurrentHashMap<>();
  volatile boolean losesNextLaunchReply;
  private final Map<String, Reply> scripted = new ConcurrentHashMap<>();

  Task add(String startedBy) {
    Task task = new Task().is("RUNNING", "PROVISIONING");
    task.shown
        .put("taskArn", "arn:aws:ecs:us-east-1:123456789012:task/runners/" + tasks.size())
        .put("startedBy", startedBy);
    tasks.add(task);
    return task;
  }

  void refuse(String action, int status, String type, String message) {
    scripted.put(action, error(status, type, message));
  }

  /** Answers 200, with no task and one failure. */
  void fail(String action, String reason) {
    ObjectNode reply = Json.object();
    reply.putArray("failures").addObject().put("reason", reason);
    scripted.put(action, ok(reply));
  }

  /** Lets ECS catch up with the tasks that it has started, and names their jobs. */
  public List<String> showTasks() {
    tasks.forEach(task -> task.listed = task.described = true);
    return tasks.stream().map(task -> task.shown.path("startedBy").asText()).toList();
  }

  /** Ends the tasks that were told to stop, and counts them. */
  public long endStoppedTasks() {
    List<Task> told =
        Lists.without(tasks, task -> !task.shown.path("desiredStatus").asText().equals("STOPPED"));
    told.forEach(task -> task.is("STOPPED", "STOPPED"));
    return told.size();
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    if (exchange.getRequestMethod().equals("PUT")) {
      // The SDK frames a body in chunks, and one holds a small file.
      files.put(exchange.getRequestURI().getPath(), body.split("\r\n")[1]);
      ScriptedServer.reply(exchange, 200, "");
      return;
    }
    String action = exchange.getRequestHeaders().getFirst("X-Amz-Target").replaceFirst(".*\\.", "");
    calls.add(action);
    Reply reply =
        scripted.containsKey(action) ? scripted.get(action) : answer(action, Json.parse(body));
    ScriptedServer.reply(exchange, reply.status(), reply.body());
  }

  private Reply answer(String action, JsonNode request) {
    if (!request.path("cluster").asText().equals("runners")) {
      return error(400, "ClusterNotFoundException", "Cluster not found.");
    }
    return switch (action) {
      case "RunTask" -> run(request);
      case "ListTasks" -> list(request);
      case "DescribeTasks" -> describe(request);
      case "StopTask" -> stop(request);
      default -> error(400, "UnknownOperationException", action);
    };
  }

  private Reply run(JsonNode request) {
    Task task =
        tasks.stream()
            .filter(it -> it.request.path("clientToken").equals(request.get("clientToken")))
            .findFirst()
            .orElse(null);
    if (task == null) {
      task = add(request.path("startedBy").asText());
      task.request = request;
      task.listed = false;
      task.described = false;
    } else if (!task.request.equals(request)) {
      return error(400, "ConflictException", "That client token is in use.");
    }
    if (losesNextLaunchReply) {
      losesNextLaunchReply = false;
      return error(500, "ServerException", "Service unavailable.");
    }
    ObjectNode reply = Json.object();
    reply.putArray("tasks").add(task.shown);
    return ok(reply);
  }

  private Reply list(JsonNode request) {
    if (request.has("startedBy")
        && Stream.of("desiredStatus", "family", "launchType").anyMatch(request::has)) {
      return error(400, "InvalidParameterException", "startedBy must be the only filter.");
    }
    String wanted = request.path("desiredStatus").asText("RUNNING");
    List<Task> all = new ArrayList<>(tasks);
    all.removeIf(it -> !it.listed || !it.shown.path("desiredStatus").asText().equals(wanted));
    all.removeIf(
        it ->
            request.has("startedBy")
                && !request.get("startedBy").equals(it.shown.get("startedBy")));
    int from = request.path("nextToken").asInt(0);
    ObjectNode reply = Json.object();
    all.stream().skip(from).limit(PAGE).map(Task::arn).forEach(reply.putArray("taskArns")::add);
    return ok(from + PAGE < all.size() ? reply.put("nextToken", "" + (from + PAGE)) : reply);
  }

  private Reply describe(JsonNode request) {
    if (request.path("tasks").isEmpty() || request.path("tasks").size() > 100) {
      return error(400, "InvalidParameterException", "Name from 1 to 100 tasks.");
    }
    ObjectNode reply = Json.object();
    for (JsonNode arn : request.path("tasks")) {
      Task task = find(arn);
      if (task.described) {
        reply.withArrayProperty("tasks").add(task.shown);
      } else {
        reply
            .withArrayProperty("failures")
            .addObject()
            .put("arn", task.arn())
            .put("reason", "MISSING");
      }
    }
    return ok(reply);
  }

  private Reply stop(JsonNode request) {
    Task task = find(request.path("task"));
    task.shown.put("desiredStatus", "STOPPED");
    return ok(Json.object().set("task", task.shown));
  }

  private Task find(JsonNode arn) {
    return tasks.stream().filter(it -> it.arn().equals(arn.asText())).findFirst().orElseThrow();
  }

  private static Reply ok(JsonNode body) {
    return new Reply(200, body.toString());
  }

  private static Reply error(int status, String type, String message) {
    return new Reply(status, Json.object().put("__type", type).put("message", message).toString());
  }
}
