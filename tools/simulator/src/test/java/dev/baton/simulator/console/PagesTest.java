package dev.baton.simulator.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPResponse;
import dev.baton.api.console.Pages;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** The console's files, as API Gateway's events get them. */
class PagesTest {
  private static final Pattern FILE =
      Pattern.compile("\"((?:/console/|\\.\\.?/)[\\w./-]+\\.\\w+)\"");

  private static APIGatewayV2HTTPResponse get(String path, Map<String, String> headers) {
    return Pages.answer("GET", path, headers).orElseThrow();
  }

  private static void gather(String path, Map<String, APIGatewayV2HTTPResponse> files) {
    APIGatewayV2HTTPResponse file = get(path, Map.of());
    if (files.put(path, file) == null) {
      FILE.matcher(file.getBody().replaceAll("@import .*", ""))
          .results()
          .forEach(it -> gather(URI.create(path).resolve(it.group(1)).getPath(), files));
    }
  }

  @Test
  void allThatThePageLoadsIsServedUnderAStrictPolicyAndIsUnder150Kilobytes() throws IOException {
    Map<String, APIGatewayV2HTTPResponse> files = new TreeMap<>();
    gather("/console", files);

    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    for (APIGatewayV2HTTPResponse file : files.values()) {
      assertThat(file.getStatusCode()).isEqualTo(200);
      assertThat(file.getHeaders()).containsEntry("x-content-type-options", "nosniff");
      assertThat(file.getHeaders().get("content-security-policy"))
          .contains("default-src 'none'", "frame-ancestors 'none'", "require-trusted-types-for")
          .doesNotContain("unsafe", "http", "*");
      try (GZIPOutputStream gzip = new GZIPOutputStream(compressed)) {
        gzip.write(file.getBody().getBytes(UTF_8));
      }
    }
    assertThat(files.keySet())
        .anyMatch(it -> it.endsWith("/preact.js"))
        .anyMatch(it -> it.endsWith("/parts/timeline.js"));
    assertThat(compressed.size()).isLessThan(150_000);
  }

  @Test
  void theRootLeadsToThePageWhichIsNotSentTwice() {
    String etag = get("/console", Map.of()).getHeaders().get("etag");

    assertThat(get("/", Map.of("accept", "text/html,*/*")).getHeaders())
        .containsEntry("location", "/console");
    assertThat(Pages.answer("GET", "/", Map.of("accept", "*/*"))).isEmpty();
    assertThat(get("/console", Map.of("if-none-match", etag)).getStatusCode()).isEqualTo(304);
    assertThat(get("/console", Map.of("if-none-match", "\"old\"")).getStatusCode()).isEqualTo(200);
  }

  @Test
  void nothingElseInTheJarIsServed() {
    String folder =
        "/console/" + get("/console", Map.of()).getHeaders().get("etag").replace("\"", "");

    assertThat(get(folder + "/main.js", Map.of()).getStatusCode()).isEqualTo(200);
    for (String name : List.of("/../Pages.class", "/types.d.ts", "/", "/lib/../main.js")) {
      assertThat(get(folder + name, Map.of()).getStatusCode()).as(name).isEqualTo(404);
    }
    assertThat(Pages.answer("POST", "/console", Map.of())).isEmpty();
  }
}
