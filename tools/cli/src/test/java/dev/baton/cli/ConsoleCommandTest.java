package dev.baton.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;

class ConsoleCommandTest extends RealHandlers {
  @Test
  void itPrintsALinkToAPageThatIsServedAndACodeThatWorksOnce() throws Exception {
    URI link = URI.create(shell.run("console --json").exits(0).at("/url"));
    HttpClient client = HttpClient.newHttpClient();
    HttpRequest trade =
        HttpRequest.newBuilder(link.resolve("/v1/console/session"))
            .header("authorization", "Bearer " + link.getFragment().replace("link=", ""))
            .POST(HttpRequest.BodyPublishers.noBody())
            .build();
    var text = HttpResponse.BodyHandlers.ofString();

    assertThat(link.toString()).startsWith(plane.url() + "/console#link=");
    assertThat(client.send(HttpRequest.newBuilder(link).build(), text).body())
        .contains("<title>Baton</title>");
    assertThat(client.send(trade, text).statusCode()).isEqualTo(201);
    assertThat(client.send(trade, text).statusCode()).isEqualTo(401);
  }

  @Test
  void theBrowserGetsAPrivateFileAndNotTheLink() throws Exception {
    Path told = dir.resolve("told");
    Path browser = dir.resolve("browser");
    Files.writeString(browser, "#!/bin/sh\necho \"$@\" >> '%s'\n".formatted(told));
    assertThat(browser.toFile().setExecutable(true)).isTrue();
    shell.environment.put("BROWSER", browser.toString());

    shell.run("console --json").exits(0);
    assertThat(shell.run("console --no-open").exits(0).err()).doesNotContain("Opening");
    String link = shell.run("console").exits(0).out().strip();
    while (!Files.exists(told) || Files.size(told) == 0) {
      Thread.sleep(20);
    }

    assertThat(Files.readString(told)).hasLineCount(1).doesNotContain("link=");
    Path page = Path.of(URI.create(Files.readString(told).strip()));
    assertThat(page).content().contains("url=" + link);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(page)))
        .isEqualTo("rw-------");
    Files.delete(page);
  }

  @Test
  void withoutABrowserItStillPrintsTheLink() {
    Shell.Result result = shell.run("console").exits(0);

    assertThat(result.out()).hasLineCount(1).contains("/console#link=");
    assertThat(result.err()).contains("Open the link.");
  }
}
