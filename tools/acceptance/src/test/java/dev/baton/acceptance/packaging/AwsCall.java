package dev.baton.acceptance.packaging;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of {@link CallRecorder}'s.
 *
 * @param signedBy the id of the access key; empty for a signed URL
 * @param deleted the keys of a deletion of many blobs
 */
record AwsCall(
    String caller,
    String signedBy,
    String service,
    String operation,
    Map<String, String> about,
    List<String> deleted) {
  static final String CLUSTER = "runners";
  static final String TASK = "runner:1";
  static final String TOKEN_BUCKET = "runner-tokens";

  private static final String ACCOUNT =
      "arn:${AWS::Partition}:%s:${AWS::Region}:${AWS::AccountId}:";
  private static final Pattern QUEUE = Pattern.compile(".*?-([a-z])([a-z]*)(-dead)?");

  /** What IAM would ask of the caller's role, with resources named as the template names them. */
  List<Grant> needs() {
    String action = service + ":" + operation;
    return switch (service) {
      case "dynamodb" ->
          one(
              action,
              about.containsKey("IndexName")
                  ? "${Table.Arn}/index/" + about.get("IndexName")
                  : "Table.Arn");
      case "sqs" -> one(action, queue());
      case "ssm" ->
          one(
              action,
              ACCOUNT.formatted("ssm")
                  + "parameter"
                  + about
                      .getOrDefault("Name", about.get("Path"))
                      .replaceFirst("^/baton/", "\\${SecretsPrefix}"));
      case "s3" -> blobs();
      case "ecs" -> tasks(action);
      case "resourcegroupstaggingapi" -> one("tag:" + operation, "*");
      default -> one(action, "a service that the test does not know");
    };
  }

  private String queue() {
    Matcher name = QUEUE.matcher(about.getOrDefault("QueueUrl", ""));
    return name.matches()
        ? name.group(1).toUpperCase(Locale.ROOT)
            + name.group(2)
            + (name.group(3) == null ? "Queue.Arn" : "DeadLetters.Arn")
        : "an unknown queue";
  }

  private List<Grant> blobs() {
    String bucket = TOKEN_BUCKET.equals(about.get("Bucket")) ? "RunnerTokens.Arn" : "Bucket.Arn";
    String objects = "${" + bucket + "}/";
    return switch (operation) {
      case "ListObjectsV2" -> one("s3:ListBucket", bucket);
      case "DeleteObjects" ->
          deleted.stream().map(key -> new Grant("s3:DeleteObject", objects + key)).toList();
      // Without the right to list, a missing blob looks like a denial.
      case "GetObject" ->
          List.of(
              new Grant("s3:GetObject", objects + about.get("Key")),
              new Grant("s3:ListBucket", bucket));
      default -> one("s3:" + operation, objects + about.get("Key"));
    };
  }

  /** The grants that name no cluster have it as a condition. */
  private List<Grant> tasks(String action) {
    if (!CLUSTER.equals(about.get("cluster"))) {
      return one(action + " in another cluster", "*");
    }
    return switch (operation) {
      case "RunTask" ->
          List.of(
              new Grant(
                  action, TASK.equals(about.get("taskDefinition")) ? "RunnerTask" : "another"),
              new Grant("iam:PassRole", "RunnerTaskRole.Arn"),
              new Grant("iam:PassRole", "RunnerExecutionRole.Arn"));
      case "ListTasks" -> one(action, "*");
      default -> one(action, ACCOUNT.formatted("ecs") + "task/${RunnerCluster}/any");
    };
  }

  private static List<Grant> one(String action, String resource) {
    return List.of(new Grant(action, resource));
  }
}
