package dev.baton.acceptance.packaging;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An action that a role allows on a resource.
 *
 * @param resource as the template writes it, such as {@code Table.Arn} or {@code
 *     ${Bucket.Arn}/runs/*}
 */
record Grant(String action, String resource) {
  /** As in IAM, a star in the resource stands for any text. */
  boolean covers(Grant needed) {
    String pattern =
        Stream.of(resource.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
    return action.equals(needed.action) && needed.resource.matches(pattern);
  }

  @Override
  public String toString() {
    return action + " on " + resource;
  }
}
