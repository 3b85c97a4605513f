package dev.baton.bundle.contract.plan;

import dev.baton.bundle.contract.inventory.Entry;
import dev.baton.bundle.contract.inventory.Inventory;
import dev.baton.bundle.contract.model.Kind;
import dev.baton.shared.Hashes;
import dev.baton.shared.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reasons why what a bundle leaves out may not be removed. */
final class Removals {
  private static final int MANY = 5;
  private static final int NAMED = 8;

  private final Plan plan;
  private final Intent intent;
  private final Set<String> allowed;

  Removals(Plan plan) {
    this.plan = plan;
    this.intent = plan.intent();
    this.allowed = Set.copyOf(intent.consent().allowRemove());
  }

  List<Obstacle> obstacles() {
    List<Obstacle> found = new ArrayList<>();
    consent().ifPresent(found::add);
    if (plan.isOlder() && !plan.remove().isEmpty()) {
      found.add(
          new Obstacle(
              "older_revision",
              String.format(
                  "Revision %s has been applied and this file is older, so it cannot remove %s.",
                  String.valueOf(plan.inventory().revision()), names(plan.remove()))));
    }
    Set<String> retired = Set.copyOf(plan.inventory().retired());
    plan.remove().forEach(entry -> permission(entry, retired).ifPresent(found::add));
    found.addAll(dependants());
    found.addAll(strayForgets());
    return found;
  }

  /** What {@code --confirm} must be, if the plan needs it. Naming every removal does as well. */
  Optional<String> confirmation() {
    int count = plan.remove().size();
    boolean mass = count >= MANY && count * 2 > plan.inventory().entries().size();
    return (mass || plan.lines().isEmpty()) && !unnamed().isEmpty()
        ? Optional.of(digest())
        : Optional.empty();
  }

  private Optional<Obstacle> consent() {
    String given = intent.consent().confirm();
    if (plan.remove().isEmpty() || digest().equals(given)) {
      return Optional.empty();
    }
    if (given != null) {
      return Optional.of(
          new Obstacle(
              "plan_changed",
              String.format(
                  "--confirm is for another plan. This one removes %s: to agree, give --confirm"
                      + " %s.",
                  names(plan.remove()), digest())));
    }
    String why = plan.lines().isEmpty() ? "is empty" : "leaves out most of what it owns";
    return confirmation()
        .map(
            digest ->
                new Obstacle(
                    "needs_consent",
                    String.format(
                        "The bundle %s, so it would remove %s. To agree, give --confirm %s.",
                        why, names(plan.remove()), digest)));
  }

  private Optional<Obstacle> permission(Entry entry, Set<String> retired) {
    String id = entry.id();
    if (allowed.contains(id)) {
      return Optional.empty();
    }
    if (entry.protect()) {
      return Optional.of(
          new Obstacle(
              "protected",
              String.format(
                  "%s is protected. Give --allow-remove %s to remove it%s, or --forget %s to leave"
                      + " it there unowned; another bundle can take it with \"from\": \"%s/%s\".",
                  entry.path() == null ? id : id + " (" + entry.path() + ")",
                  id,
                  entry.kind() == Kind.DIRECTORY ? " and all in it" : "",
                  id,
                  plan.name(),
                  id)));
    }
    if (id.equals(intent.retiring())) {
      return Optional.empty();
    }
    if (retired.contains(id)) {
      return Optional.of(
          new Obstacle(
              "retiring",
              String.format(
                  "The retirement of %s has not finished. Run `baton bundle retire` again, or give"
                      + " --allow-remove %s to remove it with no successor proved.",
                  id, id)));
    }
    return Optional.ofNullable(intent.retiring())
        .map(
            retiring ->
                new Obstacle(
                    "extra_removal",
                    String.format(
                        "Retiring %s would remove %s too. Put it back in the file, or give"
                            + " --allow-remove %s.",
                        retiring, id, id)));
  }

  /** A mistyped id would leave what it was meant to keep among the removals. */
  private List<Obstacle> strayForgets() {
    List<Entry> unnamed = unnamed();
    Set<String> owned =
        plan.inventory().entries().stream().map(Entry::id).collect(Collectors.toSet());
    return intent.consent().forget().stream()
        .filter(id -> !unnamed.isEmpty() && !owned.contains(id))
        .map(
            id ->
                new Obstacle(
                    "not_owned",
                    String.format(
                        "%s owns no %s to forget, and this would remove %s. Correct --forget %s, or"
                            + " leave it out if that is forgotten already.",
                        plan.name(), id, names(unnamed), id)))
        .toList();
  }

  /** The removals that the caller has not asked for by id. */
  private List<Entry> unnamed() {
    return Lists.without(
        plan.remove(), it -> allowed.contains(it.id()) || it.id().equals(intent.retiring()));
  }

  /** Whatever stays, in any bundle, must not lie in or use a path that goes. */
  private List<Obstacle> dependants() {
    Map<String, Entry> going = new HashMap<>();
    plan.remove()
        .forEach(
            entry -> Optional.ofNullable(entry.path()).ifPresent(path -> going.put(path, entry)));
    Set<String> removed = plan.remove().stream().map(Entry::uid).collect(Collectors.toSet());
    Map<String, Inventory> after = new TreeMap<>(plan.estate().inventories());
    after.putAll(plan.widened());
    List<Obstacle> found = new ArrayList<>();
    after.forEach(
        (bundle, inventory) -> {
          for (Entry kept : inventory.without(removed).entries()) {
            Stream.concat(
                    Stream.ofNullable(kept.path()).map(Removals::parent), kept.uses().stream())
                .flatMap(path -> Stream.iterate(path, it -> !it.isEmpty(), Removals::parent))
                .flatMap(path -> Stream.ofNullable(going.get(path)))
                .findFirst()
                .ifPresent(
                    needed ->
                        found.add(
                            new Obstacle(
                                "still_needed",
                                String.format(
                                    "%s cannot be removed, because %s/%s stays and lies in it or"
                                        + " uses it.",
                                    needed.id(), bundle, kept.id()))));
          }
        });
    return found;
  }

  private static String parent(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  private String digest() {
    String uids = plan.remove().stream().map(Entry::uid).sorted().collect(Collectors.joining());
    return Hashes.sha256(intent.box() + "/" + plan.name() + "/" + uids).substring(0, 12);
  }

  private static String names(List<Entry> entries) {
    String some = entries.stream().limit(NAMED).map(Entry::id).collect(Collectors.joining(", "));
    return entries.size() > NAMED ? some + " and " + (entries.size() - NAMED) + " more" : some;
  }
}
