package dev.baton.acceptance.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.acceptance.contract.TaggingStandIn;
import dev.baton.acceptance.support.Moto;
import dev.baton.acceptance.support.ScriptedServer;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real AWS provider, against stand-ins on loopback: moto, and one for the tagging API. */
class RunOnAwsTest {
  private static final String PROVIDERS = System.getenv("BATON_PROVIDERS");
  private static final String ROLE = "arn:aws:iam::123456789012:role/teardown";
  private static final String VPCS = "arn:aws:ec2:us-east-1:123456789012:vpc/";
  private static final Pattern VPC_ID = Pattern.compile("<vpcId>(vpc-\\w+)</vpcId>");
  private static final TaggingStandIn TAGS = new TaggingStandIn();

  private static final String MODULE =
      """
      terraform {
        required_providers {
          aws = { source = "%2$s" }
        }
      }
      provider "aws" {
        skip_credentials_validation = true
        skip_metadata_api_check     = true
        skip_requesting_account_id  = true
        endpoints {
          ec2 = "%1$s"
          iam = "%1$s"
          sts = "%1$s"
        }
      }
      resource "aws_vpc" "lab" { cidr_block = "10.7.0.0/16" }
      """;

  private static final String FORMAT_3 =
      """
      {"version": 3, "terraform_version": "0.11.14", "serial": 2, "lineage": "from-0.11",
       "modules": [{"path": ["root"], "outputs": {}, "depends_on": [], "resources": {
         "aws_vpc.lab": {"type": "aws_vpc", "provider": "provider.aws", "depends_on": [],
           "primary": {"id": "%1$s", "attributes": {"id": "%1$s"}, "meta": {"schema_version": "1"}}}}}]}
      """;

  @TempDir static Path home;
  private static Moto moto;
  private static ScriptedServer tagging;
  private static Runs runs;

  /** The provider's address, which is where its package puts it. */
  private static Path source;

  @BeforeAll
  static void share() throws Exception {
    assumeTrue(PROVIDERS != null, "the AWS provider is missing: set BATON_PROVIDERS to its folder");
    moto = Moto.start();
    tagging = new ScriptedServer(TAGS);
    Map<String, String> env = new HashMap<>(moto.environment());
    env.put("AWS_ENDPOINT_URL_RESOURCE_GROUPS_TAGGING_API", tagging.endpoint().toString());
    env.put("BATON_ORPHAN_REGIONS", "us-east-1");
    env.put("BATON_PLUGIN_DIR", pluginFolder().toString());
    runs = new Runs(home, env);
  }

  @AfterAll
  static void stop() throws Exception {
    for (AutoCloseable started : new AutoCloseable[] {runs, tagging, moto}) {
      if (started != null) {
        started.close();
      }
    }
  }

  @Test
  void aVpcIsDestroyedUnderItsRoleAndAnOrphanIsOnlyListed() throws Exception {
    Folder folder = folder("network", "tofu");
    folder.env.putAll(moto.environment());
    folder.terraform(0, "init", "-plugin-dir=" + home.resolve("plugins"));
    folder.terraform(0, "apply", "-auto-approve");
    String vpc = vpcs("10.7.0.0/16").get(0);
    String orphan = create("10.9.0.0/16");
    TAGS.tag(VPCS + vpc, "baton-expires-at", "1000").tag(VPCS + orphan, "baton-expires-at", "1000");
    adopt("network", folder, "--env", "AWS_REGION=us-east-1");
    folder.delete();

    JsonNode reap = runs.baton("reap", "--json").exits(1).json();
    assertThat(reap.at("/result/orphans").findValuesAsText("arn")).containsExactly(VPCS + orphan);
    runs.baton("run", "down", "network").exits(0);

    assertThat(vpcs("10.7.0.0/16")).isEmpty();
    assertThat(vpcs("10.9.0.0/16")).containsExactly(orphan);
  }

  @Test
  void anOldStateInTheWrongRegionWaitsForAPersonAndIsDestroyedInTheRightOne() throws Exception {
    Folder folder = folder("old", "terraform");
    String state = FORMAT_3.formatted(create("10.3.0.0/16"));
    folder.write("terraform.tfstate", state);
    runs.secret("AWS_REGION", "eu-west-1");
    adopt("old", folder, "--secret-env", "AWS_REGION");

    JsonNode down = runs.baton("run", "down", "old", "--json").exits(4).json();

    assertThat(down.path("waiting").toString()).contains("gone already");
    assertThat(runs.baton("run", "pull", "old").out()).isEqualTo(state);
    assertThat(vpcs("10.3.0.0/16")).hasSize(1);

    runs.secret("AWS_REGION", "us-east-1");
    runs.baton("op", "retry", down.path("id").asText()).exits(0);

    runs.awaitAbsent("old");
    assertThat(vpcs("10.3.0.0/16")).isEmpty();
  }

  /**
   * A plugin folder with a script that starts the real provider. Every command hashes what is in
   * that folder, and the provider is over a gigabyte. Left to itself, it spends much of its short
   * life collecting garbage.
   */
  private static Path pluginFolder() throws IOException {
    Path provider;
    try (Stream<Path> files = Files.walk(Path.of(PROVIDERS))) {
      provider =
          files
              .filter(it -> it.getFileName().toString().startsWith("terraform-provider-aws_"))
              .findFirst()
              .orElseThrow();
    }
    Path below = provider.subpath(provider.getNameCount() - 6, provider.getNameCount());
    source = below.subpath(0, 3);
    Path script = home.resolve("plugins").resolve(below);
    Files.createDirectories(script.getParent());
    Files.writeString(script, "#!/bin/sh\nGOGC=300 exec '" + provider + "'\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return home.resolve("plugins");
  }

  private static Folder folder(String run, String binary) throws Exception {
    Folder folder = runs.folder(run, binary);
    folder.write("main.tf", MODULE.formatted(moto.endpoint(), source));
    return folder;
  }

  /** The role is the module's only credential. */
  private static void adopt(String run, Folder folder, String flag, String region) {
    String endpoint = "AWS_ENDPOINT_URL=" + moto.endpoint();
    runs.adopt(run, folder, "--no-check", "--role-arn", ROLE, "--env", endpoint, flag, region)
        .exits(0);
  }

  private static String create(String range) throws Exception {
    return ec2("CreateVpc&CidrBlock=" + range).get(0);
  }

  private static List<String> vpcs(String range) throws Exception {
    return ec2("DescribeVpcs&Filter.1.Name=cidr&Filter.1.Value.1=" + range);
  }

  /** The VPCs in moto's answer. It reads the service and region from an unchecked signature. */
  private static List<String> ec2(String action) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(moto.endpoint().resolve("/"))
            .header(
                "Authorization",
                "AWS4-HMAC-SHA256 Credential=test/20300101/us-east-1/ec2/aws4_request,"
                    + " SignedHeaders=host, Signature=0")
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString("Version=2016-11-15&Action=" + action))
            .build();
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    HttpResponse<String> reply = client.send(request, HttpResponse.BodyHandlers.ofString());
    assertThat(reply.statusCode()).as("%s", reply.body()).isEqualTo(200);
    return VPC_ID.matcher(reply.body()).results().map(it -> it.group(1)).toList();
  }
}
