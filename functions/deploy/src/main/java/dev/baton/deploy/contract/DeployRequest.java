package dev.baton.deploy.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.baton.deploy.contract.flytoml.AppConfig;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Verb;
import dev.baton.shared.http.Fields;
import dev.baton.shared.http.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The body of a request to deploy, checked. Reading it changes nothing. */
record DeployRequest(Spec spec, List<String> warnings) {
  private static final int MAX_SPEC_BYTES = 256 * 1024;
  private static final Duration DEFAULT_HEALTH_TIMEOUT = Duration.ofMinutes(1);
  private static final Pattern IMAGE =
      Pattern.compile("[A-Za-z0-9][\\w./:-]{0,400}(@sha256:[0-9a-f]{64})?");
  private static final Pattern REGION = Pattern.compile("[a-z][a-z0-9-]{1,19}");

  /** Refuses a request for another's app, and a bad one with every problem that it has. */
  static DeployRequest read(Request request) {
    Fields fields =
        request.fields(
            "app",
            "flyToml",
            "machineConfig",
            "fileName",
            "image",
            "count",
            "counts",
            "regions",
            "secretsVersion",
            "healthTimeout",
            "settle",
            "concurrency",
            "leave",
            "adopt",
            "keepOld",
            "requireApproval",
            "requireSecondPerson",
            "approvalTimeout",
            "localFiles");
    AppConfig source = Source.read(fields);
    Map<String, MachineConfig> groups = new TreeMap<>();
    source.groups().forEach((name, json) -> groups.put(name, new MachineConfig(json).normalised()));
    Map<String, Integer> counts = new TreeMap<>();
    fields
        .integer("count")
        .ifPresent(count -> groups.keySet().forEach(it -> counts.put(it, count)));
    counts.putAll(fields.integers("counts"));
    String app = fields.text("app").orElse(source.app());
    if (app != null) {
      request.principal().require(Verb.DEPLOY, Names.app(app));
    }
    Spec spec =
        new Spec(
            requireNonNullElse(app, ""),
            fields.text("image").orElse(source.image()),
            groups,
            source.mounts(),
            source.releaseCommand(),
            counts,
            fields.texts("regions"),
            source.primaryRegion(),
            fields.integer("secretsVersion").orElse(null),
            fields.duration("healthTimeout").orElse(DEFAULT_HEALTH_TIMEOUT),
            fields.duration("settle").orElse(Spec.DEFAULT_SETTLE),
            fields.integer("concurrency").orElse(Spec.MAX_MACHINES),
            fields.texts("leave"),
            Handling.of(fields));
    List<String> problems = new ArrayList<>(source.problems());
    problems.addAll(Policy.problems(groups));
    checkTarget(spec, problems);
    checkSize(spec, problems);
    checkOptions(spec, problems);
    if (!problems.isEmpty()) {
      throw Refusal.invalid("invalid_config", describe(problems));
    }
    if (!source.missingFiles().isEmpty()) {
      throw Refusal.invalid(
          "missing_files",
          "send these files in localFiles:\n" + String.join("\n", source.missingFiles()));
    }
    return new DeployRequest(spec, source.warnings().stream().limit(10).toList());
  }

  static void requireValidOptions(Spec spec) {
    List<String> problems = new ArrayList<>();
    checkOptions(spec, problems);
    if (!problems.isEmpty()) {
      throw Refusal.invalid("invalid_config", describe(problems));
    }
  }

  private static void checkTarget(Spec spec, List<String> problems) {
    if (spec.app().isEmpty()) {
      problems.add("no app is named: set `app` in fly.toml or pass --app");
    }
    String image = spec.image();
    boolean containers = spec.groups().values().stream().anyMatch(it -> !it.containers().isEmpty());
    if (image == null && !containers) {
      problems.add(
          "no image is named, and Baton builds none: pass --image or set [build] image. To build"
              + " and push one: fly deploy --build-only --push --image-label LABEL");
    } else if (image != null && containers) {
      problems.add("a machine made of containers takes no image of its own: pin each container's");
    } else if (image != null && !IMAGE.matcher(image).matches()) {
      problems.add(Names.quote(image) + " is not an image such as NAME:TAG or NAME@sha256:DIGEST");
    }
    Stream.concat(spec.regions().stream(), Stream.ofNullable(spec.primaryRegion()))
        .filter(region -> !REGION.matcher(region).matches())
        .forEach(region -> problems.add(Names.quote(region) + " is not a region such as ams"));
  }

  private static void checkSize(Spec spec, List<String> problems) {
    spec.counts()
        .forEach(
            (group, count) -> {
              if (!spec.groups().containsKey(group)) {
                problems.add(
                    "--count names the group %s; the groups are %s"
                        .formatted(Names.quote(group), String.join(", ", spec.groups().keySet())));
              } else if (count < 1) {
                problems.add("the count of " + Names.quote(group) + " must be at least 1");
              }
            });
    long machines =
        spec.groups().keySet().stream().mapToLong(it -> spec.counts().getOrDefault(it, 1)).sum();
    if (machines > Spec.MAX_MACHINES) {
      problems.add("a deploy has at most " + Spec.MAX_MACHINES + " machines, not " + machines);
    }
    if (Json.write(spec).getBytes(UTF_8).length > MAX_SPEC_BYTES) {
      problems.add("the machine configs come to more than " + MAX_SPEC_BYTES / 1024 + " KB");
    }
  }

  private static void checkOptions(Spec spec, List<String> problems) {
    if (!Policy.inRange(spec.healthTimeout())) {
      problems.add("the health timeout must be above 0 and at most 300s");
    }
    if (spec.settle().compareTo(Policy.LONGEST_TIMEOUT) > 0) {
      problems.add("the settle time must be at most 300s");
    }
    if (spec.concurrency() < 1) {
      problems.add("the concurrency must be at least 1");
    }
    if (requireNonNullElse(spec.secretsVersion(), 0) < 0) {
      problems.add("the secrets version cannot be negative");
    }
    spec.leave().stream()
        .filter(id -> !id.matches("[\\w-]{1,64}"))
        .forEach(id -> problems.add(Names.quote(id) + " is not a machine id"));
  }

  private static String describe(List<String> problems) {
    return problems.size() == 1
        ? problems.get(0)
        : problems.stream()
            .limit(50)
            .collect(Collectors.joining("\n  - ", problems.size() + " problems:\n  - ", ""));
  }
}
