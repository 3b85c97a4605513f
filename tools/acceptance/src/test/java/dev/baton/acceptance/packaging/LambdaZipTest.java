package dev.baton.acceptance.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.acceptance.support.Project;
import dev.baton.shared.Json;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LambdaZipTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "ApiFunction, baton-api baton-bundle baton-capacity baton-deploy baton-move baton-terraform"
        + " baton-notify baton-shared",
    "TerraformFunction, baton-terraform baton-shared",
    "CapacityFunction, baton-capacity baton-shared",
    "MoveFunction, baton-move baton-shared",
    "BundleFunction, baton-bundle baton-shared",
    "DeployFunction, baton-deploy baton-shared",
    "NotifyFunction, baton-notify baton-capacity baton-deploy baton-move baton-terraform"
        + " baton-shared",
    "ReaperFunction, baton-reaper baton-shared"
  })
  void holdsNoToolAndNoOtherFunction(String function, String modules) throws IOException {
    List<String> artifacts = artifacts(function);

    assertThat(artifacts)
        .filteredOn(name -> name.startsWith("baton"))
        .containsExactlyInAnyOrder(modules.split(" "));
    assertThat(artifacts).doesNotContain("sqlite-jdbc", "picocli");
  }

  @ParameterizedTest
  @MethodSource("dev.baton.acceptance.packaging.Template#functions")
  void holdsOneHttpClientAndOnlyTheServicesThatItCalls(String function) throws IOException {
    List<String> artifacts = artifacts(function);

    assertThat(artifacts)
        .filteredOn(name -> name.endsWith("client") && !name.equals("google-http-client"))
        .containsExactly("url-connection-client");
    // That one is only the interface through which Google's auth library calls.
    assertThat(artifacts.contains("google-http-client"))
        .isEqualTo(artifacts.contains("google-auth-library-oauth2-http"))
        .isEqualTo(function.equals("CapacityFunction"));
    assertThat(artifacts.contains("ssm"))
        .isEqualTo(Template.environment(function).containsKey("BATON_SECRETS_PREFIX"));
    assertThat(artifacts.contains("ecs"))
        .isEqualTo(artifacts.contains("resourcegroupstaggingapi"))
        .isEqualTo(function.equals("TerraformFunction"));
    assertThat(artifacts.contains("s3"))
        .isEqualTo(Template.environment(function).containsKey("BATON_BUCKET"));
  }

  @ParameterizedTest
  @MethodSource("dev.baton.acceptance.packaging.Template#functions")
  void isUnder20MegabytesAndUnpacksToAThirdOfLambdasLimit(String function) throws IOException {
    List<Path> jars = LambdaZip.unpack(function, directory);

    assertThat(Files.size(LambdaZip.of(function))).isLessThan(20_000_000);
    assertThat(jars.stream().mapToLong(jar -> jar.toFile().length()).sum()).isLessThan(80L << 20);
  }

  @Test
  void theZipThatTheImageCopiesStartsAsTheImageStartsIt() throws Exception {
    Path context = Project.root().resolve("tools/runner");
    String image = Files.readString(context.resolve("Dockerfile"));
    LambdaZip.unpack(context.resolve(image.split("COPY (?=target/)")[1].split(" ")[0]), directory);
    List<String> command = new ArrayList<>();
    Json.parse(image.split("ENTRYPOINT ")[1])
        .forEach(
            word -> command.add(word.asText().replace("/opt/baton/lib", directory.toString())));
    command.set(0, Path.of(System.getProperty("java.home"), "bin", command.get(0)).toString());
    ProcessBuilder runner = new ProcessBuilder(command).redirectErrorStream(true);
    runner.environment().clear();

    assertThat(runner.start().getInputStream()).asString(UTF_8).contains("BATON_URL must be");
  }

  /** The jars, and the SDK's modules, which are all in one of them. */
  private List<String> artifacts(String function) throws IOException {
    List<String> names = new ArrayList<>();
    for (Path jar : LambdaZip.unpack(function, directory)) {
      String name = jar.getFileName().toString().replaceFirst("(-\\d.*)?\\.jar$", "");
      names.add(name);
      if (name.equals("aws-sdk")) {
        try (FileSystem sdk = FileSystems.newFileSystem(jar);
            Stream<Path> modules =
                Files.list(sdk.getPath("META-INF/maven/software.amazon.awssdk"))) {
          modules.forEach(module -> names.add(module.getFileName().toString()));
        }
      }
    }
    return names;
  }
}
