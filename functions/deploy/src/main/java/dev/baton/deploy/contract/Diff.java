package dev.baton.deploy.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a deploy would change. Fly adds defaults, so only what a config can ask for is compared. */
final class Diff {
  private static final Pattern HIDDEN = Pattern.compile("(.*\\.)?(env|files|headers)\\b.*");

  /** Where something that the new config lacks is a removal, and not a default of Fly's. */
  private static final Pattern REMOVABLE =
      Pattern.compile(
          "services|checks|files|statics|metrics|stop_config|containers|init\\.\\w+|env\\.(?!FLY_).*|checks\\.[^.]+|.*]");

  private final List<Change> changes = new ArrayList<>();

  /** One difference. With no {@code from} it is an addition, and with no {@code to} a removal. */
  record Change(
      @Nullable String group, String path, @Nullable JsonNode from, @Nullable JsonNode to) {}

  static List<Change> between(Running running, Spec spec) {
    Diff diff = new Diff();
    running
        .groups()
        .forEach(
            (name, group) -> {
              if (!spec.groups().containsKey(name)) {
                diff.add(name, "count", group.count(), null);
              }
            });
    spec.groups().keySet().forEach(name -> diff.group(name, running.groups().get(name), spec));
    return diff.changes;
  }

  /** Between two releases. */
  static List<Change> between(Running before, Running after) {
    Diff diff = new Diff();
    Set<String> names = new TreeSet<>(before.groups().keySet());
    names.addAll(after.groups().keySet());
    names.forEach(name -> diff.group(name, before.groups().get(name), after.groups().get(name)));
    return diff.changes;
  }

  private void group(String name, Running.@Nullable Group was, Running.@Nullable Group is) {
    add(name, "count", was == null ? null : was.count(), is == null ? null : is.count());
    if (was != null && is != null) {
      add(name, "image", was.image(), is.image());
      add(name, "digest", was.digest(), is.digest());
      add(name, "regions", new TreeSet<>(was.regions()), new TreeSet<>(is.regions()));
      add(name, "mount", was.mount(), is.mount());
      compare(name, "", was.config().asFlyKeepsIt(), is.config().asFlyKeepsIt());
    }
  }

  private void group(String name, Running.@Nullable Group now, Spec spec) {
    if (now == null) {
      add(name, "count", null, spec.counts().getOrDefault(name, 1));
      return;
    }
    add(name, "image", now.image(), spec.image());
    Optional.ofNullable(spec.handling().pinnedImage())
        .ifPresent(it -> add(name, "digest", now.digest(), it.substring(it.lastIndexOf('@') + 1)));
    add(name, "count", now.count(), spec.counts().getOrDefault(name, now.count()));
    if (!spec.regionsOf(name).isEmpty() && now.mount() == null) {
      add(name, "regions", new TreeSet<>(now.regions()), new TreeSet<>(spec.regionsOf(name)));
    }
    add(name, "mount", now.mount(), Running.mountOf(spec, name));
    compare(name, "", now.config().asFlyKeepsIt(), spec.config(name).asFlyKeepsIt());
  }

  private void compare(String group, String path, JsonNode now, JsonNode asked) {
    if (asked.isMissingNode()) {
      if (REMOVABLE.matcher(path).matches()) {
        report(group, path, now, null);
      } else if (path.equals("env") || path.equals("init")) {
        compare(group, path, now, Json.object());
      }
    } else if (asked.isObject()) {
      Set<String> keys = new TreeSet<>();
      Stream.of(now, asked).forEach(it -> it.fieldNames().forEachRemaining(keys::add));
      keys.forEach(
          key ->
              compare(
                  group, path.isEmpty() ? key : path + "." + key, now.path(key), asked.path(key)));
    } else if (asked.isArray() && asked.path(0).isObject()) {
      for (int i = 0; i < Math.max(now.size(), asked.size()); i++) {
        compare(group, path + "[" + i + "]", now.path(i), asked.path(i));
      }
    } else if (!MachineConfig.contains(now, asked)) {
      report(group, path, now.isMissingNode() ? null : now, asked);
    }
  }

  private void report(String group, String path, @Nullable JsonNode from, @Nullable JsonNode to) {
    changes.add(new Change(group, path, shown(path, from), shown(path, to)));
  }

  /** A whole section is never shown either, since a hidden value may be inside it. */
  private static @Nullable JsonNode shown(String path, @Nullable JsonNode value) {
    if (value == null) {
      return null;
    }
    boolean section = value.isObject() || value.path(0).isObject();
    return section || HIDDEN.matcher(path).matches() ? Json.tree("(hidden)") : value;
  }

  private void add(String group, String path, @Nullable Object from, @Nullable Object to) {
    if (!Objects.equals(from, to)) {
      report(group, path, from == null ? null : Json.tree(from), to == null ? null : Json.tree(to));
    }
  }
}
