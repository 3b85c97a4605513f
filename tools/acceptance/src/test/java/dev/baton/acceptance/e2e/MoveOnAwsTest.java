package dev.baton.acceptance.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.acceptance.support.Dynalite;
import dev.baton.acceptance.support.ElasticMq;
import dev.baton.acceptance.support.Moto;
import dev.baton.benchmark.SteadyWriter;
import dev.baton.shared.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Moves through the SDK adapters, on stand-ins for DynamoDB, SQS and S3. */
@Timeout(300)
class MoveOnAwsTest {
  @TempDir Path home;
  @TempDir Path engine;

  @Test
  void aProcessAndAContainerMoveWithTheirData() throws Exception {
    Site.requireLinux();
    try (Moto s3 = Moto.start();
        Podman podman = new Podman(engine);
        Dynalite dynamo = Dynalite.start();
        ElasticMq sqs = ElasticMq.start();
        Fleet fleet = new Fleet(home, agent -> agent.environment().putAll(podman.environment()))) {
      fleet.site.dev.start(
          Map.of(
              "AWS_ENDPOINT_URL_DYNAMODB", dynamo.endpoint().toString(),
              "AWS_ENDPOINT_URL_SQS", sqs.endpoint().toString(),
              "AWS_ENDPOINT_URL_S3", s3.endpoint().toString()),
          "--aws");
      Fleet.Box one = fleet.addRouter("one");
      Fleet.Box two = fleet.add("two").joined();
      one.joined();

      moveTheExample(fleet, one, two);
      moveAContainer(fleet, one, two);
      // It deletes what the move left in the bucket.
      fleet.json("instance", "snapshot", "pages.example.com");

      assertThat(podman.run("ps", "--quiet").lines()).hasSize(1);
      assertThat(fleet.site.dev.dir.resolve("blobs")).doesNotExist();
      assertThat(fleet.site.dev.awsCalls.used("ApiFunction"))
          .contains(
              "s3:PutObject on ${Bucket.Arn}/instances/*",
              "s3:GetObject on ${Bucket.Arn}/instances/*");
      assertThat(fleet.site.dev.awsCalls.used("MoveFunction"))
          .contains(
              "s3:GetObject on ${Bucket.Arn}/instances/*",
              "s3:DeleteObject on ${Bucket.Arn}/instances/*",
              "s3:GetObject on ${Bucket.Arn}/witnesses/*",
              "s3:DeleteObject on ${Bucket.Arn}/witnesses/*");
    }
  }

  private static void moveTheExample(Fleet fleet, Fleet.Box from, Fleet.Box to) throws Exception {
    Orders orders = new Orders(fleet, "orders").createOn(from);
    try (SteadyWriter writer = orders.write()) {
      orders.move(to).exits(0);
      writer.awaitMore(10);

      orders.assertServesOn(to);
      orders.assertHoldsAllOf(writer);
      assertThat(writer.failures()).isEmpty();
    }
  }

  /** It adds each generation that it runs as to a file, and serves that. */
  private static void moveAContainer(Fleet fleet, Fleet.Box from, Fleet.Box to) throws Exception {
    String name = "pages.example.com";
    String script =
        "echo $BATON_GENERATION >>$BATON_DATA_DIR/generations;"
            + " exec /bin/busybox httpd -f -h $BATON_DATA_DIR -p 127.0.0.1:$PORT";
    ObjectNode file =
        Json.object().put("name", name).put("image", Podman.IMAGE).put("stopTimeout", "0s");
    file.set("command", Json.tree(List.of("/bin/busybox", "sh", "-c", script)));
    file.putObject("health").put("path", "/generations");

    String first = fleet.create(file, from).at("/result/generation").asText();
    String second = fleet.json("move", name, "--to", to.name).at("/result/generation").asText();

    assertThat(fleet.router.get(name, "/generations").lines()).containsExactly(first, second);
  }
}
