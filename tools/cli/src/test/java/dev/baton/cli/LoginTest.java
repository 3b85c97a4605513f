package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.cli.client.Endpoint;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stored login, in a home folder of the test's own. */
class LoginTest {
  private static final String WHOAMI = "GET /v1/whoami";
  private static final String TOKEN = "the-stored-token";

  @TempDir Path home;
  private final Script script =
      new Script()
          .on(WHOAMI, Script.ok("{'name': 'ada', 'scopes': ['*:read']}"))
          .on("GET /v1/operations", Script.ok("{'operations': []}"));
  private final Shell shell = script.shell();
  private final String url = shell.environment.get("BATON_URL");
  private Path file;

  @BeforeEach
  void comeHome() {
    shell.environment.clear();
    shell.environment.put("HOME", home.toString());
    shell.stdin = ("\uFEFF" + TOKEN + "\r\n").getBytes(UTF_8);
    file = home.resolve(".config/baton/login");
  }

  @AfterEach
  void stop() {
    script.close();
  }

  @Test
  void aLoginIsPrivateServesLaterCommandsAndEndsWithLogout() throws IOException {
    Shell.Result result = shell.run("login --json", url + "/v1/").exits(0);

    assertThat(result.at("/name")).isEqualTo("ada");
    assertThat(result.out() + result.err()).doesNotContain(TOKEN);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(file.getParent().toFile().list()).containsExactly("login");
    assertThat(Endpoint.from(shell.environment)).isEqualTo(new Endpoint(url, TOKEN));
    shell.run("op list").exits(0);

    shell.run("logout --dry-run").exits(0);
    assertThat(file).exists();
    assertThat(shell.run("logout --json").exits(0).at("/removed")).isEqualTo("true");
    assertThat(shell.run("op list").exits(2).err()).contains("baton login");
    assertThat(shell.run("logout --json").exits(0).at("/removed")).isEqualTo("false");
  }

  @Test
  void theXdgFolderComesFirstUnlessItIsRelative() {
    shell.environment.put("XDG_CONFIG_HOME", home.resolve("xdg").toString());
    shell.run("login", url).exits(0);
    assertThat(home.resolve("xdg/baton/login")).exists();
    assertThat(file).doesNotExist();

    shell.environment.put("XDG_CONFIG_HOME", "xdg");
    shell.run("login", url).exits(0);
    assertThat(file).exists();
  }

  @Test
  void theVariablesOutrankItAndItsTokenGoesNowhereElse() {
    shell.run("login", url).exits(0);
    try (Script other = new Script()) {
      String elsewhere = other.shell().environment.get("BATON_URL");

      shell.environment.put("BATON_URL", elsewhere);
      assertThat(shell.run("op list").exits(2).err()).contains("your login is for " + url);
      assertThat(other.received).isEmpty();

      shell.environment.put("BATON_URL", url + "/");
      assertThat(Endpoint.from(shell.environment).token()).isEqualTo(TOKEN);

      shell.environment.putAll(Map.of("BATON_URL", elsewhere, "BATON_TOKEN", "given"));
      assertThat(Endpoint.from(shell.environment)).isEqualTo(new Endpoint(elsewhere, "given"));
      assertThat(shell.run("login", url).exits(0).err()).contains("unset BATON_URL BATON_TOKEN");
    }
  }

  @Test
  void theStoredTokenIsKeptOffTheOutput() {
    shell.run("login", url).exits(0);
    script.on("GET /v1/operations", Script.error(403, TOKEN));

    for (Shell.Result result : List.of(shell.run("op list --json"), shell.run("status a", TOKEN))) {
      assertThat(result.out() + result.err()).contains("[token]").doesNotContain(TOKEN);
    }
  }

  @Test
  void aRefusedTokenOrADryRunLeavesTheLoginAsItWas() throws IOException {
    shell.run("login", url).exits(0);
    String before = Files.readString(file);
    shell.stdin = "another-token".getBytes(UTF_8);

    shell.run("login --dry-run").exits(0);
    script.on(WHOAMI, Script.error(401, "another-token"));
    Shell.Result refused = shell.run("login").exits(3);

    assertThat(refused.err()).doesNotContain("another-token");
    assertThat(file).hasContent(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://baton.invalid",
        "http://127.0.0.1.invalid",
        "https://a:b@baton.invalid",
        "https://baton.invalid/'",
        TOKEN
      })
  void anUnsafeAddressIsRefusedWithoutBeingQuoted(String address) {
    // Were the address let through, an empty stdin would end the command before it connects.
    shell.stdin = new byte[0];

    assertThat(shell.run("login --json", address).fails(2, "invalid_url").err())
        .doesNotContain(address);
  }

  @Test
  void aTokenComesOnlyFromStdinAndIsOneWord() {
    for (String line :
        List.of("login " + url + " " + TOKEN, "login --token=" + TOKEN + " " + url)) {
      assertThat(shell.run(line).exits(2).err()).doesNotContain(TOKEN);
    }
    for (String input : List.of("", "\n", "two\nlines", "it's")) {
      shell.stdin = input.getBytes(UTF_8);
      shell.run("login --json", url).fails(2, "invalid_token");
    }
    shell.stdin = new byte[5000];
    shell.run("login --json", url).fails(2, "too_large");

    assertThat(script.received).isEmpty();
    assertThat(file).doesNotExist();
  }

  @Test
  void aFileThatWasEditedByHandReadsTheSame() throws IOException {
    Files.createDirectories(file.getParent());
    String text =
        "\uFEFF# mine\r\n\r\nBATON_TOKEN=\"%s\" # new\r\nexport BATON_URL=%s/"
            .formatted(TOKEN, url);

    for (Charset charset : List.of(UTF_8, UTF_16LE)) {
      Files.writeString(file, text, charset);
      assertThat(Endpoint.from(shell.environment)).isEqualTo(new Endpoint(url, TOKEN));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "the-stored-token, line 1 does not set",
    "BATON_URL=https://a|BATON_URL=https://b, line 2 sets BATON_URL again",
    "BATON_URL=https://a, has no BATON_TOKEN",
    "BATON_URL=http://baton.invalid|BATON_TOKEN=the-stored-token, plain http"
  })
  void aDamagedFileIsNamedAndCanBeReplaced(String lines, String words) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, lines.replace('|', '\n'));

    assertThatThrownBy(() -> Endpoint.from(shell.environment))
        .hasMessageContainingAll(file.toString(), words)
        .hasMessageNotContaining(TOKEN);

    shell.run("login", url).exits(0);
    shell.run("op list").exits(0);
  }
}
