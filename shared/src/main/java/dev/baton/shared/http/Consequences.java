package dev.baton.shared.http;

/**
 * What a person is told before they give an operation a word.
 *
 * @param retryHelps false if its waits end only by something that trying again cannot bring
 */
public record Consequences(String abort, String approval, boolean retryHelps) {
  /** True of an operation of any kind. */
  public static final Consequences USUAL =
      new Consequences(
          "It stops short of its commit point, and takes back what can be taken back.",
          "It goes on with what it was waiting to do.",
          true);

  public Consequences withAbort(String told) {
    return new Consequences(told, approval, retryHelps);
  }

  public Consequences withApproval(String told) {
    return new Consequences(abort, told, retryHelps);
  }

  public Consequences withoutRetry() {
    return new Consequences(abort, approval, false);
  }
}
