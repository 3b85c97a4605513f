package dev.baton.notify.contract;

import static java.util.stream.Collectors.toSet;

import dev.baton.shared.Hashes;
import dev.baton.shared.attention.Concern;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The lasting concerns that a webhook need not hear of again. Pure.
 *
 * @param occurrences a short hash of each
 * @param gone since when some of them have not been seen
 * @param era raised when one is forgotten, so that its return is a notice with a new id
 */
public record Told(Set<String> occurrences, Map<String, Instant> gone, long era) {
  /** A wait vanishes whenever its step is tried again, so an absence counts only once it lasts. */
  private static final Duration FORGET_AFTER = Duration.ofMinutes(10);

  /** Keeps the item within its size. Further concerns are told as earlier ones end. */
  private static final int MOST = 4000;

  /** For a new webhook, which is not told of what was there before it. */
  static Told already(List<Concern> present) {
    return new Told(Set.of(), Map.of(), 0).with(present.stream().limit(MOST).toList());
  }

  public List<Concern> untold(List<Concern> present) {
    return present.stream()
        .filter(concern -> !occurrences.contains(occurrence(concern)))
        .limit(Math.max(0, MOST - occurrences.size()))
        .toList();
  }

  /** The same for each pass that finds this concern untold. */
  public String noticeKey(Concern concern) {
    return occurrence(concern) + "/" + era;
  }

  public Told with(List<Concern> queued) {
    Set<String> more = new TreeSet<>(occurrences);
    queued.forEach(concern -> more.add(occurrence(concern)));
    return new Told(more, gone, era);
  }

  /** Notes which are no longer there, and forgets those that have stayed away. */
  public Told seeing(List<Concern> present, Instant now) {
    Set<String> seen = present.stream().map(Told::occurrence).collect(toSet());
    Set<String> kept = new TreeSet<>(occurrences);
    Map<String, Instant> absent = new TreeMap<>();
    for (String occurrence : occurrences) {
      Instant since = gone.getOrDefault(occurrence, now);
      if (seen.contains(occurrence)) {
        continue;
      }
      if (now.isBefore(since.plus(FORGET_AFTER))) {
        absent.put(occurrence, since);
      } else {
        kept.remove(occurrence);
      }
    }
    return new Told(kept, absent, kept.size() < occurrences.size() ? era + 1 : era);
  }

  private static String occurrence(Concern concern) {
    return Hashes.sha256(concern.id() + " " + concern.since()).substring(0, 16);
  }
}
