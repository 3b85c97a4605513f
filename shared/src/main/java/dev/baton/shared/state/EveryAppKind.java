package dev.baton.shared.state;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of operation that are filed under the app {@code default}, and act on and tell of every
 * app. Access, the audit and webhooks keep them from those who may read only that one.
 */
public enum EveryAppKind {
  DRAIN("drain", "drain"),
  REAP("reap", "reap"),
  SURVEY("capacity-survey", "capacity-project");

  private final String kindName;
  private final String resource;

  EveryAppKind(String kindName, String resource) {
    this.kindName = kindName;
    this.resource = resource;
  }

  public static boolean includes(@Nullable String kindName) {
    return Arrays.stream(values()).anyMatch(it -> it.kindName.equals(kindName));
  }

  static boolean claims(String resource) {
    String first = resource.split("/", 2)[0];
    return Arrays.stream(values()).anyMatch(it -> it.resource.equals(first));
  }

  public String kindName() {
    return kindName;
  }

  /** What such an operation claims, if it has no subject. */
  public String resource() {
    return resource;
  }

  public String resource(String subject) {
    return resource + "/" + subject;
  }
}
