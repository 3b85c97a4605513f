package dev.baton.acceptance.packaging;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.benchmark.lambda.TaskRoot;
import dev.baton.shared.Json;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** The AWS calls that some processes made, to compare with the roles in the template. */
public record CallLog(Path file) {

  /** Makes a JVM that is about to start record here. */
  public void record(ProcessBuilder java) {
    try {
      var classes = new TaskRoot(Files.createTempDirectory(file.getParent(), "recorder"));
      java.environment().putAll(install(classes));
      int path = java.command().indexOf("-cp") + 1;
      java.command().set(path, java.command().get(path) + File.pathSeparator + classes.path());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Copies the recorder among some classes, and returns the variable that leads it here. */
  Map<String, String> install(TaskRoot classes) throws IOException {
    classes.add(CallRecorder.class);
    Path registration = classes.path().resolve(CallRecorder.REGISTRATION);
    Files.createDirectories(registration.getParent());
    Files.writeString(registration, CallRecorder.class.getName());
    return Map.of(CallRecorder.FILE, file.toString());
  }

  /** Fails if IAM would have denied a function any of its calls. */
  public void assertAllowed() throws IOException {
    if (Files.exists(file)) {
      assertThat(denied(needs(), Template::role))
          .as("calls that template.yaml does not allow")
          .isEmpty();
    }
  }

  /** The grants of a function's role that its calls relied on. */
  public List<String> used(String function) throws IOException {
    Set<Grant> needs = needs().getOrDefault(function, Set.of());
    return Template.role(function).stream()
        .filter(grant -> needs.stream().anyMatch(grant::covers))
        .map(Grant::toString)
        .toList();
  }

  List<AwsCall> calls() throws IOException {
    return Files.readAllLines(file).stream().map(line -> Json.read(line, AwsCall.class)).toList();
  }

  /** By function. A caller that is none of the template's keeps its own name, and has no role. */
  Map<String, Set<Grant>> needs() throws IOException {
    Map<String, String> functions =
        Template.functions().stream().collect(toMap(Template::module, it -> it));
    Map<String, Set<Grant>> needs = new TreeMap<>();
    for (AwsCall call : calls()) {
      if (!call.caller().equals("local")) {
        needs
            .computeIfAbsent(
                functions.getOrDefault(call.caller(), call.caller()), it -> new HashSet<>())
            .addAll(call.needs());
      }
    }
    return needs;
  }

  static Set<String> denied(Map<String, Set<Grant>> needs, Function<String, List<Grant>> roles) {
    Set<String> denied = new TreeSet<>();
    needs.forEach(
        (function, needed) -> {
          List<Grant> role =
              Template.functions().contains(function) ? roles.apply(function) : List.of();
          needed.stream()
              .filter(need -> role.stream().noneMatch(grant -> grant.covers(need)))
              .forEach(need -> denied.add(function + " needs " + need));
        });
    return denied;
  }
}
