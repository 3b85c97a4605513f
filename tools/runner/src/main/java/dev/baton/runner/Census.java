package dev.baton.runner;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Plural;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The objects that a plan looked for, and those that it found. They are judged in groups that a
 * wrong region or account would hide together, so that one survivor does not vouch for the rest.
 */
final class Census {
  /** Their objects exist only in the state or on the machine that applied it. */
  private static final Set<String> LOCAL_PROVIDERS =
      Set.of("terraform", "null", "random", "tls", "time", "local", "archive", "template");

  /** These can be found from any region. */
  private static final Pattern GLOBAL_AWS_TYPE =
      Pattern.compile(
          "aws_(account|budgets|ce|cloudfront|ecrpublic|globalaccelerator|iam|networkmanager"
              + "|organizations|route53(?!_resolver)|route53domains|s3|shield|waf)_.*");

  private static final int MAX_NAMED = 5;

  private final Map<String, Set<String>> soughtByGroup = new TreeMap<>();
  private final Set<String> found = new HashSet<>();

  synchronized void sought(JsonNode resource) {
    String provider = resource.path("implied_provider").asText();
    boolean data = resource.path("resource").asText().startsWith("data.");
    if (!data && !LOCAL_PROVIDERS.contains(provider)) {
      boolean global = GLOBAL_AWS_TYPE.matcher(resource.path("resource_type").asText()).matches();
      soughtByGroup
          .computeIfAbsent(global ? "global aws" : provider, unused -> new TreeSet<>())
          .add(resource.path("addr").asText());
    }
  }

  synchronized void found(JsonNode resource) {
    found.add(resource.path("addr").asText());
  }

  /** Names the groups of which nothing was found, if there are any. */
  synchronized Optional<String> groupsGone() {
    String groups =
        soughtByGroup.entrySet().stream()
            .filter(group -> Collections.disjoint(found, group.getValue()))
            .map(
                group -> "Every " + group.getKey() + " object looks gone: " + few(group.getValue()))
            .collect(Collectors.joining(" "));
    return Optional.of(groups).filter(text -> !text.isEmpty());
  }

  /** Names the objects that were not found, if there are any. */
  synchronized Optional<String> objectsGone() {
    List<String> gone =
        soughtByGroup.values().stream()
            .flatMap(Set::stream)
            .filter(it -> !found.contains(it))
            .toList();
    String count = Plural.of(gone.size(), "object");
    return gone.isEmpty()
        ? Optional.empty()
        : Optional.of(count + " looked gone already: " + few(gone));
  }

  private static String few(Collection<String> addresses) {
    int more = addresses.size() - MAX_NAMED;
    return addresses.stream().limit(MAX_NAMED).collect(Collectors.joining(", "))
        + (more > 0 ? " and " + more + " more." : ".");
  }
}
