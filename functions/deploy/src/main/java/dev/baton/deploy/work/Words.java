package dev.baton.deploy.work;

import dev.baton.shared.Plural;
import java.util.Collection;
import java.util.stream.Collectors;

/** Phrases for timelines and results. */
public final class Words {
  private static final int MAX_NAMED = 8;

  private Words() {}

  public static String count(int machines) {
    return Plural.of(machines, "machine");
  }

  /** Such as "2 machines (a, b)". A long list is cut; results carry all of it. */
  public static String machines(Collection<String> ids) {
    String named = ids.stream().sorted().limit(MAX_NAMED).collect(Collectors.joining(", "));
    return count(ids.size()) + " (" + named + (ids.size() > MAX_NAMED ? ", ...)" : ")");
  }
}
