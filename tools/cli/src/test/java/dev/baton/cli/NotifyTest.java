package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.local.ControlPlane;
import dev.baton.local.Options;
import dev.baton.shared.Refusal;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The commands, the real handlers and real TLS, with targets on loopback that are allowed. */
@Timeout(120)
class NotifyTest {
  private static final String OK = "HTTP/1.1 200 OK\r\n\r\n";

  @TempDir Path dir;
  private final List<String> log = new CopyOnWriteArrayList<>();
  private SSLContext usual;
  private ControlPlane plane;
  private Shell shell;

  @BeforeEach
  void start() throws Exception {
    usual = SSLContext.getDefault();
    SSLContext.setDefault(TlsServer.CONTEXT);
    plane = plane(dir.resolve("plane"), "127.0.0.1");
    shell = new Shell(plane.url(), plane.token());
    shell.time.speed = 5;
  }

  @AfterEach
  void stop() {
    plane.close();
    SSLContext.setDefault(usual);
    assertThat(log).noneMatch(line -> line.contains("hush") || line.contains("whsec_"));
  }

  @Test
  void aWebhookIsAddedTestedListedAndRemoved() throws Exception {
    try (TlsServer server = new TlsServer(OK)) {
      shell.stdin = ("\uFEFF" + server.url("127.0.0.1", "/hush") + "\r\n").getBytes(UTF_8);
      assertThat(shell.run("notify add --stdin --on box,run.expiring --dry-run").exits(0).out())
          .contains("127.0.0.1", "box.silent", "Nothing was changed");
      assertThat(shell.run("notify list").exits(0).out()).startsWith("No webhooks");
      shell.stdin = new String(shell.stdin, UTF_8).getBytes(UTF_16LE);
      Shell.Result added = shell.run("notify add --stdin --app shop --on operation box --json");
      String id = added.exits(0).at("/id");

      assertThat(shell.run("notify test", id).exits(0).out()).contains("Delivered: HTTP 200");

      TlsServer.Request request = server.requests().get(0);
      assertThat(request.line()).isEqualTo("POST /hush HTTP/1.1");
      assertThat(request.headers().get("webhook-signature"))
          .isEqualTo(signature(added.at("/secret"), request));
      assertThat(shell.run("notify list").exits(0).out())
          .contains(id + " (127.0.0.1)", "box, operation", "webhook.test delivered at")
          .doesNotContain("hush", "whsec_");
      shell.run("notify remove --dry-run", id).exits(0);
      assertThat(shell.run("notify remove", id).exits(0).out()).startsWith("Removed " + id);
      shell.run("notify test --json", id).fails(3, "unknown_webhook");
      assertThat(shell.run("audit").exits(0).out())
          .contains("webhook-add", "webhook-test", "webhook-remove")
          .doesNotContain("hush", "whsec_");
    }
  }

  /** Each server answers only once the other has its request, so taking turns would never end. */
  @Test
  void aTargetThatHangsHoldsUpNoOther() throws Exception {
    CountDownLatch both = new CountDownLatch(2);
    TlsServer.Answer together =
        out -> {
          both.countDown();
          both.await();
          out.write("HTTP/1.1 503 Busy\r\n\r\n".getBytes(UTF_8));
        };
    try (TlsServer one = new TlsServer(together);
        TlsServer two = new TlsServer(together)) {
      shell.run("notify add --on app.frozen --", one.url("127.0.0.1", "/hush")).exits(0);
      String id =
          shell.run("notify add", two.url("127.0.0.1", "/hush"), "--json", "--on", "app").at("/id");
      shell.run("freeze shop --reason sale").exits(0);

      while (shell.run("notify list").out().split("not delivered").length < 3) {
        Thread.sleep(100);
      }
      assertThat(shell.run("notify list").out())
          .contains("HTTP 503", "1 notice")
          .doesNotContain("in time");
      shell.run("notify test --json", id).fails(1, "not_delivered");
      assertThat(shell.run("status --brief").exits(0).out())
          .containsSubsequence("Not to forget", "sale", "baton unfreeze shop");
    }
  }

  @Test
  void aMistakeIsExplainedAndRepeatsNoUrl() {
    String url = "https://127.0.0.1:1/hush";
    for (String line :
        List.of(
            "add",
            "add " + url + " " + url,
            "add --stdin " + url,
            "add --on box " + url,
            "add --app " + url,
            "add " + url + " --on failures",
            "add http://127.0.0.1:1/hush",
            "remove " + url,
            "test " + url)) {
      Shell.Result refused = shell.run("notify " + line).exits(2);
      assertThat(refused.out() + refused.err()).as(line).isNotBlank().doesNotContain("hush");
    }
    assertThat(shell.run("notify list --json").json().path("webhooks")).isEmpty();
    assertThatThrownBy(() -> plane(dir.resolve("other"), "yes"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("BATON_NOTIFY_ALLOW");
  }

  private ControlPlane plane(Path where, String allowed) {
    Map<String, String> variables =
        Map.of(
            "BATON_NOTIFY_ALLOW", allowed,
            "FLY_API_TOKEN", "unused",
            "FLY_FLAPS_BASE_URL", "http://127.0.0.1:1");
    return ControlPlane.start(new Options(where, 0, false, variables), (level, it) -> log.add(it));
  }

  /** As the manual tells a receiver to work it out. */
  private static String signature(String secret, TlsServer.Request request) throws Exception {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(Base64.getDecoder().decode(secret.substring(6)), "HmacSHA256"));
    Map<String, String> headers = request.headers();
    String signed =
        headers.get("webhook-id") + "." + headers.get("webhook-timestamp") + "." + request.body();
    return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(UTF_8)));
  }
}
