package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.notify.contract.AddressPolicy;
import dev.baton.notify.contract.Addresses;
import dev.baton.notify.contract.Reach;
import dev.baton.notify.contract.Resolver;
import dev.baton.notify.contract.Target;
import dev.baton.notify.send.HttpsSender;
import dev.baton.notify.send.Sender;
import dev.baton.notify.send.Sender.Answered;
import dev.baton.notify.send.Sender.Reply;
import dev.baton.notify.send.Sender.Unanswered;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Against a server on loopback. Every name resolves to it, without DNS. */
@Timeout(120)
class WebhookWireTest {
  private static final String OK = "HTTP/1.1 200 OK\r\n\r\n";
  private static final Duration AMPLE = Duration.ofMinutes(1);
  private static final AddressPolicy LOOPBACK =
      AddressPolicy.from(Map.of(AddressPolicy.VARIABLE, "127.0.0.1"));

  private final List<String> lookUps = new ArrayList<>();
  private final Resolver resolver =
      name -> {
        lookUps.add(name);
        return List.of(Addresses.literal("127.0.0.1").orElseThrow());
      };

  @Test
  void itConnectsToTheAddressThatItJudgedAndAsksForItOnce() throws IOException {
    try (TlsServer server = new TlsServer(OK)) {
      assertThat(post(server, TlsServer.NAME, LOOPBACK, AMPLE)).isEqualTo(new Answered(200, null));

      TlsServer.Request request = server.requests().get(0);
      assertThat(request.line()).isEqualTo("POST /a%20b?c=d HTTP/1.1");
      assertThat(request.headers().get("host")).startsWith(TlsServer.NAME + ":");
      assertThat(request.headers()).containsEntry("webhook-id", "msg_1");
      assertThat(request.body()).isEqualTo("{\"text\":\"\u00e9\"}");
      assertThat(lookUps).containsExactly(TlsServer.NAME);
    }
  }

  @Test
  void aNameThatHasComeToMeanAPrivateAddressIsNotConnectedTo() throws IOException {
    try (TlsServer server = new TlsServer(OK)) {
      assertThat(why(post(server, TlsServer.NAME, AddressPolicy.PUBLIC_ONLY, AMPLE)))
          .contains("not a public address (loopback)");
      assertThat(server.connections()).isZero();
    }
  }

  @Test
  void nothingIsSentUnderACertificateForAnotherHostOrFromAStranger() throws IOException {
    try (TlsServer server = new TlsServer(OK)) {
      assertThat(why(post(server, "other.test", LOOPBACK, AMPLE))).startsWith("TLS failed");
      Sender trustingTheJvm = new HttpsSender(new Reach(LOOPBACK, resolver));
      Target target = Target.parse(server.url(TlsServer.NAME, "/"));
      assertThat(trustingTheJvm.post(target, Map.of(), "{}")).isInstanceOf(Unanswered.class);
      assertThat(server.requests()).isEmpty();
    }
  }

  @Test
  void aRedirectIsAnAnswerAndIsNotFollowed() throws IOException {
    try (TlsServer server = new TlsServer("HTTP/1.1 307 Moved\r\nLocation: /b\r\n\r\n")) {
      assertThat(post(server)).isEqualTo(new Answered(307, null));
      assertThat(server.connections()).isEqualTo(1);
    }
  }

  @Test
  void retryAfterIsReadPastAnInterimReply() throws IOException {
    String reply = "HTTP/1.1 103 Early\r\nRetry-After: 1\r\n\r\nHTTP/1.1 429\nRETRY-AFTER: 90 \n\n";
    try (TlsServer server = new TlsServer(reply)) {
      assertThat(post(server)).isEqualTo(new Answered(429, "90"));
    }
  }

  @Test
  void aBodyWithoutEndIsNotReadAndAHeadWithoutEndIsRefused() throws IOException {
    try (TlsServer body = new TlsServer(endless(OK, "x".repeat(1000), 0));
        TlsServer head = new TlsServer(endless("HTTP/1.1 200 OK\r\n", "A: b\r\n", 0));
        TlsServer other = new TlsServer("SSH-2.0 /a%20b\r\n\r\n");
        TlsServer mute = new TlsServer("")) {
      assertThat(post(body)).isEqualTo(new Answered(200, null));
      assertThat(why(post(head))).contains("over 16 KiB");
      assertThat(why(post(other))).contains("not HTTP").doesNotContain("/a");
      assertThat(post(mute)).isInstanceOf(Unanswered.class);
    }
  }

  @Test
  void aReplyThatTricklesIsCutOff() throws IOException {
    try (TlsServer server = new TlsServer(endless("HTTP/1.1 200 OK\r\nA: ", "b", 50))) {
      assertThat(why(post(server, "127.0.0.1", LOOPBACK, Duration.ofMillis(500))))
          .isEqualTo("no reply came in time");
    }
  }

  private static TlsServer.Answer endless(String first, String repeated, int pauseMillis) {
    return out -> {
      out.write(first.getBytes(UTF_8));
      while (true) {
        out.write(repeated.getBytes(UTF_8));
        Thread.sleep(pauseMillis);
      }
    };
  }

  private Reply post(TlsServer server) {
    return post(server, "127.0.0.1", LOOPBACK, AMPLE);
  }

  private Reply post(TlsServer server, String host, AddressPolicy policy, Duration timeout) {
    return new HttpsSender(
            new Reach(policy, resolver), TlsServer.CONTEXT::getSocketFactory, timeout)
        .post(
            Target.parse(server.url(host, "/a%20b?c=d")),
            Map.of("webhook-id", "msg_1"),
            "{\"text\":\"\u00e9\"}");
  }

  private static String why(Reply reply) {
    assertThat(reply).isInstanceOf(Unanswered.class);
    return ((Unanswered) reply).why();
  }
}
