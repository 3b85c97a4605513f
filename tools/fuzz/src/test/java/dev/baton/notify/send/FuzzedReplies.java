package dev.baton.notify.send;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fuzz.Parser;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.List;

/** What a webhook answers. */
public final class FuzzedReplies {
  private FuzzedReplies() {}

  public static Parser parser() {
    return new Parser(
        "reply",
        FuzzedReplies::read,
        Parser.bytes(
            List.of("HTTP/1.1 103 Early\r\n\r\nHTTP/1.1 429 Slow\r\nRetry-After: 5\r\n\r\n")));
  }

  private static void read(byte[] input) throws IOException {
    try {
      assertThat(Http.readHead(new ByteArrayInputStream(input)).status()).isBetween(200, 599);
    } catch (EOFException cutShort) {
      throw new ProtocolException();
    }
  }
}
