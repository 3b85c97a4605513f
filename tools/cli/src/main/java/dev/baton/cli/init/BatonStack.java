package dev.baton.cli.init;

import static java.util.Objects.requireNonNullElse;

import dev.baton.cli.client.Endpoint;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Names;
import java.io.UncheckedIOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudformation.model.Stack;

/**
 * What a deployed stack says of itself.
 *
 * @param hasOwnToken whether a parameter gives it an admin token, which is not in the table
 */
record BatonStack(String name, String status, String url, String table, boolean hasOwnToken) {
  /** A stack in one of these has working resources, even if its last update was undone. */
  private static final Set<String> SERVING =
      Set.of(
          "CREATE_COMPLETE",
          "UPDATE_COMPLETE",
          "UPDATE_COMPLETE_CLEANUP_IN_PROGRESS",
          "UPDATE_FAILED",
          "UPDATE_ROLLBACK_COMPLETE",
          "UPDATE_ROLLBACK_COMPLETE_CLEANUP_IN_PROGRESS",
          "UPDATE_ROLLBACK_FAILED",
          "IMPORT_COMPLETE",
          "IMPORT_ROLLBACK_COMPLETE");

  static BatonStack find(AwsLogin aws, String name) {
    Stack stack = describe(aws, name);
    String status = requireNonNullElse(stack.stackStatusAsString(), "");
    if (!SERVING.contains(status)) {
      throw notReady(name, status, stack.stackStatusReason());
    }
    String url = output(stack, "ApiUrl");
    String table = output(stack, "TableName");
    boolean hasOwnToken =
        stack.parameters().stream()
            .filter(it -> "AdminTokenSha256".equals(it.parameterKey()))
            .anyMatch(it -> !requireNonNullElse(it.parameterValue(), "").isEmpty());
    try {
      return new BatonStack(name, status, Endpoint.urlToStore(url), table, hasOwnToken);
    } catch (Failure unfit) {
      throw notBatons(name, "its output ApiUrl is not an https address");
    }
  }

  boolean lastUpdateFailed() {
    return status.contains("ROLLBACK") || status.endsWith("FAILED");
  }

  static Failure notBatons(String name, String why) {
    return new Failure(
        Exit.REFUSED,
        "not_a_baton_stack",
        "the stack %s is not Baton's, or is of an earlier release that `sam deploy` would upgrade: %s"
            .formatted(name, why));
  }

  private static Stack describe(AwsLogin aws, String name) {
    try (CloudFormationClient stacks =
        aws.client(CloudFormationClient.builder(), "CLOUDFORMATION")) {
      return stacks.describeStacks(it -> it.stackName(name)).stacks().stream()
          .findFirst()
          .orElseThrow(() -> unknown(aws, name));
    } catch (SdkException | UncheckedIOException e) {
      // CloudFormation has no code of its own for a stack that is missing.
      if (AwsFaults.code(e).equals("ValidationError")
          && AwsFaults.words(e).contains("does not exist")) {
        throw unknown(aws, name);
      }
      throw AwsFaults.of(e, "cloudformation:DescribeStacks", "the stack " + name);
    }
  }

  private static String output(Stack stack, String key) {
    return stack.outputs().stream()
        .filter(output -> key.equals(output.outputKey()) && output.outputValue() != null)
        .findFirst()
        .orElseThrow(() -> notBatons(stack.stackName(), "it has no output " + key))
        .outputValue();
  }

  private static Failure unknown(AwsLogin aws, String name) {
    return new Failure(
        Exit.REFUSED,
        "unknown_stack",
        "this account has no stack %s in %s: check --region and --profile, or run `sam deploy --guided`"
            .formatted(name, aws.region()));
  }

  private static Failure notReady(String name, String status, @Nullable String reason) {
    String state =
        "the stack %s is %s%s"
            .formatted(name, status, reason == null ? "" : " (" + Names.oneLine(reason, 300) + ")");
    if (status.equals("REVIEW_IN_PROGRESS")) {
      return new Failure(
          Exit.REFUSED,
          "stack_in_progress",
          state + ": its change set was never executed, so run `sam deploy` and confirm it");
    }
    if (status.matches("(CREATE|UPDATE|IMPORT).*_IN_PROGRESS")) {
      return new Failure(
          Exit.REFUSED, "stack_in_progress", state + ": run this again when that has ended");
    }
    return new Failure(
        Exit.REFUSED,
        "stack_failed",
        state + ": read its events in CloudFormation, then run `sam delete` and `sam deploy`");
  }
}
