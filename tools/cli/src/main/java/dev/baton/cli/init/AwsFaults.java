package dev.baton.cli.init;

import static java.util.Objects.requireNonNullElse;

import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Names;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** Puts what AWS says of a failed call in terms that a user can act on. */
final class AwsFaults {
  private static final Pattern BAD_CREDENTIALS =
      Pattern.compile(
          "(ExpiredToken|InvalidClientTokenId|UnrecognizedClient|SignatureDoesNotMatch"
              + "|InvalidSignature|RequestExpired).*");

  private AwsFaults() {}

  /**
   * Explains a failure of the SDK's.
   *
   * @param action as IAM spells it
   */
  static Failure of(@Nullable Throwable cause, String action, String resource) {
    String code = code(cause);
    if (code.startsWith("AccessDenied")) {
      return new Failure(
          Exit.REFUSED,
          "access_denied",
          "AWS denies these credentials %s on %s: %s".formatted(action, resource, words(cause)));
    }
    if (BAD_CREDENTIALS.matcher(code).matches()) {
      // Not in AWS's words, which can quote the signed request and so the session's token.
      return new Failure(
          Exit.REFUSED,
          "credentials_refused",
          "AWS does not accept these credentials (%s): sign in again, and check this computer's clock"
              .formatted(code));
    }
    return new Failure(
        Exit.UNREACHABLE,
        "aws_unavailable",
        "%s on %s failed: %s".formatted(action, resource, words(cause)));
  }

  /** The service's name for the error; empty if it gave none. */
  static String code(@Nullable Throwable cause) {
    return cause instanceof AwsServiceException refused && refused.awsErrorDetails() != null
        ? requireNonNullElse(refused.awsErrorDetails().errorCode(), "")
        : "";
  }

  static String words(@Nullable Throwable cause) {
    if (BAD_CREDENTIALS.matcher(code(cause)).matches()) {
      return code(cause);
    }
    String said =
        cause instanceof AwsServiceException refused && refused.awsErrorDetails() != null
            ? refused.awsErrorDetails().errorMessage()
            : cause == null ? null : cause.getMessage();
    return Names.oneLine(
        requireNonNullElse(said, "it gave no reason").replaceAll("[\\w.]+Exception: ", ""), 500);
  }
}
