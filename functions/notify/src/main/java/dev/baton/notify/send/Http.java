package dev.baton.notify.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.notify.contract.Target;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** As much of HTTP/1.1 as one POST on its own connection needs. A reply's body is never read. */
final class Http {
  private static final int MAX_HEAD_BYTES = 16 * 1024;
  private static final Pattern STATUS = Pattern.compile("HTTP/1\\.[01] ([1-5]\\d\\d)[ \r\n]");
  private static final Pattern RETRY_AFTER = Pattern.compile("(?i)\nretry-after:([^\r\n]*)");

  private Http() {}

  static void writePost(OutputStream out, Target target, Map<String, String> headers, String body)
      throws IOException {
    StringBuilder request = new StringBuilder("POST " + target.path() + " HTTP/1.1\r\n");
    request.append("Host: ").append(target.authority()).append("\r\n");
    headers.forEach((name, value) -> request.append(name + ": " + value + "\r\n"));
    request.append("Content-Length: ").append(body.getBytes(UTF_8).length).append("\r\n");
    request.append("Connection: close\r\n\r\n").append(body);
    out.write(request.toString().getBytes(UTF_8));
    out.flush();
  }

  /** Reads past any interim reply, such as 103. */
  static Sender.Answered readHead(InputStream in) throws IOException {
    int left = MAX_HEAD_BYTES;
    while (true) {
      String head = upToBlankLine(in, left);
      left -= head.length();
      Matcher line = STATUS.matcher(head);
      if (!line.lookingAt()) {
        throw new ProtocolException();
      }
      int status = Integer.parseInt(line.group(1));
      if (status >= 200) {
        Matcher retry = RETRY_AFTER.matcher(head);
        return new Sender.Answered(status, retry.find() ? retry.group(1).strip() : null);
      }
    }
  }

  private static String upToBlankLine(InputStream in, int most) throws IOException {
    StringBuilder head = new StringBuilder();
    boolean blank = false;
    while (head.length() < most) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      head.append((char) next);
      if (next == '\n' && blank) {
        return head.toString();
      }
      blank = next == '\n' || (blank && next == '\r');
    }
    throw new ProtocolException();
  }
}
