package dev.baton.acceptance.packaging;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.baton.acceptance.contract.EcsStandIn;
import dev.baton.acceptance.contract.ParameterStoreStandIn;
import dev.baton.acceptance.contract.TaggingStandIn;
import dev.baton.acceptance.support.AwsServer;
import dev.baton.acceptance.support.ClosedPort;
import dev.baton.acceptance.support.Dynalite;
import dev.baton.acceptance.support.ElasticMq;
import dev.baton.acceptance.support.Moto;
import dev.baton.acceptance.support.Project;
import dev.baton.acceptance.support.ScriptedServer;
import dev.baton.benchmark.lambda.FunctionSpec;
import dev.baton.benchmark.lambda.LambdaProcess;
import dev.baton.benchmark.lambda.Stack;
import dev.baton.benchmark.lambda.TaskRoot;
import dev.baton.shared.Platform;
import dev.baton.shared.aws.AwsClients;
import dev.baton.shared.aws.S3Blobs;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Every function of the template, from its zip, on stand-ins, with its AWS calls recorded. */
final class PackagedStack implements AutoCloseable {
  final ParameterStoreStandIn ssm = new ParameterStoreStandIn();
  final EcsStandIn ecs = new EcsStandIn();
  final TaggingStandIn tags = new TaggingStandIn();
  final Map<String, LambdaProcess> functions = new TreeMap<>();
  final CallLog calls;
  Stack stack;
  ClosedPort closed;
  S3Blobs jobTokens;

  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private final Path home;

  PackagedStack(Path home) {
    this.home = home;
    this.calls = new CallLog(home.resolve("aws-calls"));
  }

  /** Returns with each function primed and waiting for its restore. */
  void start() throws IOException {
    LambdaZip.requirePackaged();
    assumeTrue(
        System.getProperty("os.name").equals("Linux"), "Lambda's runtime client needs Linux");
    closed = closeLater(new ClosedPort());
    Map<String, String> endpoints = new HashMap<>(closed.environment());
    Map.of(
            "S3", closeLater(Moto.start()),
            "DYNAMODB", closeLater(Dynalite.start()),
            "SQS", closeLater(ElasticMq.start()),
            "SSM", closeLater(new ScriptedServer(ssm)),
            "ECS", closeLater(new ScriptedServer(ecs)),
            "RESOURCE_GROUPS_TAGGING_API", closeLater(new ScriptedServer(tags)))
        .forEach(
            (String service, AwsServer server) ->
                endpoints.put("AWS_ENDPOINT_URL_" + service, server.endpoint().toString()));
    jobTokens = S3Blobs.from(AwsClients.from(endpoints), AwsCall.TOKEN_BUCKET);
    jobTokens.ensureBucket();
    stack =
        closeLater(
            new Stack(
                Project.root().resolve("template.yaml"),
                endpoints,
                Map.of(
                    "HasRunner", "true",
                    "RunnerCluster.Arn", AwsCall.CLUSTER,
                    "RunnerTask", AwsCall.TASK,
                    "RunnerSubnetA", "subnet-a",
                    "RunnerSubnetB", "subnet-b",
                    "RunnerTokens.Arn", "arn:aws:s3:::" + AwsCall.TOKEN_BUCKET,
                    "NotifyAllowedNetworks", "127.0.0.1/32")));
    for (FunctionSpec function : stack.functions()) {
      functions.put(function.name(), closeLater(launch(function, function.name(), true)));
    }
    functions.values().forEach(LambdaProcess::awaitSnapshot);
  }

  /** For a test's own reads and writes of the table. */
  Platform platform() {
    return new Platform(
        stack.store(), Map.of(), InstantSource.system(), new SecureRandom(), (level, line) -> {});
  }

  /** Another environment of a function, started without SnapStart. */
  LambdaProcess coldStart(String name) throws IOException {
    FunctionSpec function =
        stack.functions().stream().filter(it -> it.name().equals(name)).findFirst().orElseThrow();
    return launch(function, name + "-cold", false);
  }

  @Override
  public void close() throws Exception {
    for (AutoCloseable each : started) {
      each.close();
    }
  }

  private LambdaProcess launch(FunctionSpec function, String folder, boolean snapStart)
      throws IOException {
    TaskRoot root = TaskRoot.unpack(function, home.resolve(folder));
    return new LambdaProcess(function.with(calls.install(root)), root, snapStart);
  }

  private <T extends AutoCloseable> T closeLater(T each) {
    started.push(each);
    return each;
  }
}
