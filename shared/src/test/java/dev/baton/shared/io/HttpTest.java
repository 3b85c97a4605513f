package dev.baton.shared.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The three clients, against a server that redirects, breaks off and says too much. */
class HttpTest {
  private static final Duration WAIT = Duration.ofSeconds(20);

  private final List<String> seen = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aCallCarriesItsTokenAndBodyAndReadsARefusal() throws IOException {
    assertThat(call("/refused", "{}")).isEqualTo(new ApiCall.Answer(409, "no"));
    assertThat(seen).containsExactly("POST /refused Bearer token {}");
  }

  @Test
  void noneFollowsARedirect() throws IOException {
    assertThat(call("/moved", "{}").status()).isEqualTo(307);
    assertThatThrownBy(() -> SignedUrls.get(url("/moved"), 10))
        .hasMessage("the blob store answered 307");
    assertThat(wire("/moved"))
        .isInstanceOfSatisfying(
            ProviderWire.Reply.class, reply -> assertThat(reply.status()).isEqualTo(307));
    assertThat(seen).hasSize(3).allMatch(line -> line.contains("/moved"));
  }

  @Test
  void noneTakesHalfAReplyForAWholeOne() {
    assertThatThrownBy(() -> call("/short", "{}")).isInstanceOf(IOException.class);
    assertThatThrownBy(() -> SignedUrls.get(url("/short"), 100)).isInstanceOf(IOException.class);
    assertThatThrownBy(
            () -> SignedUrls.get(url("/short?signature=s3"), new ByteArrayOutputStream()))
        .hasMessageStartingWith("the blob store did not answer")
        .hasMessageNotContaining("signature")
        .hasNoCause();
    assertThat(wire("/short")).isEqualTo(new ProviderWire.Silence(true, "the connection broke"));
  }

  @Test
  void eachStopsAtItsLimit() throws IOException {
    assertThatThrownBy(() -> call("/huge", "{}"))
        .isInstanceOf(ApiCall.Oversized.class)
        .hasMessage("the reply is larger than 16 MiB");
    assertThat(SignedUrls.get(url("/huge"), 10)).hasSize(11);
    assertThat(wire("/huge")).isEqualTo(new ProviderWire.Silence(true, "its reply was too large"));
  }

  @Test
  void aBlobGoesUpAndComesDown() throws IOException {
    ByteArrayOutputStream fetched = new ByteArrayOutputStream();

    SignedUrls.put(url("/blob"), 4, new ByteArrayInputStream("data".getBytes(UTF_8)));
    SignedUrls.get(url("/blob"), fetched);

    assertThat(seen).containsExactly("PUT /blob null data", "GET /blob null ");
    assertThat(fetched.toString(UTF_8)).isEqualTo("yes");
  }

  @Test
  void aLinkToAFileIsRefused() {
    assertThatThrownBy(() -> SignedUrls.get(URI.create("file:///blob"), 10))
        .hasMessageContaining("not an HTTP address");
  }

  private ApiCall.Answer call(String path, String body) throws IOException {
    return new ApiCall("POST", url(path), "token", body, WAIT, WAIT).exchange();
  }

  private ProviderWire.Result wire(String path) {
    ProviderWire.Call call = new ProviderWire.Call("GET", url(path), Map.of(), null);
    return new ProviderWire(1024).sendAll(List.of(call), WAIT).get(0);
  }

  private URI url(String path) {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    seen.add(
        String.join(
            " ",
            exchange.getRequestMethod(),
            path,
            exchange.getRequestHeaders().getFirst("Authorization"),
            new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
    exchange.getResponseHeaders().set("Location", url("/elsewhere").toString());
    switch (path) {
      case "/refused" -> reply(exchange, 409, 2, "no");
      case "/moved" -> reply(exchange, 307, 5, "moved");
      case "/short" -> reply(exchange, 200, 50, "{}");
      case "/huge" -> reply(exchange, 200, 17 << 20, "x".repeat(17 << 20));
      default -> reply(exchange, 200, 3, "yes");
    }
  }

  private static void reply(HttpExchange exchange, int status, int length, String body)
      throws IOException {
    exchange.sendResponseHeaders(status, length);
    exchange.getResponseBody().write(body.getBytes(UTF_8));
    exchange.getResponseBody().flush();
    // Unlike the exchange's close, this throws if the body is short, and the server hangs up.
    exchange.getResponseBody().close();
  }
}
