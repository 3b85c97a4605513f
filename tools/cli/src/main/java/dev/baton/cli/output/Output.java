package dev.baton.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.shared.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The one way to stdout and stderr. It keeps control characters and the token off both, and under
 * {@code --json} lets one document through, even when Ctrl-C races the end of a command.
 */
public final class Output {
  /** Blanking a shorter token would garble ordinary words, and so spell the token out. */
  private static final int SHORTEST_SECRET = 8;

  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}&&[^\\n]]");

  private final PrintStream out;
  private final PrintStream err;
  private final boolean json;
  private final List<String> secrets = new ArrayList<>();
  private boolean documentPrinted;
  private boolean closed;
  private @Nullable Runnable parting;

  public Output(PrintStream out, PrintStream err, boolean json, String secret) {
    this.out = out;
    this.err = err;
    this.json = json;
    conceal(secret);
  }

  /** Keeps one more token off both streams. */
  public synchronized void conceal(String token) {
    String secret = token.strip();
    if (secret.length() >= SHORTEST_SECRET) {
      secrets.add(secret);
    }
  }

  public boolean isJson() {
    return json;
  }

  /** Progress, warnings and advice, on stderr. */
  public synchronized void note(String text) {
    print(err, plain(text));
  }

  /** What the command found or did, on stdout: the document for a script, else the text. */
  public synchronized void result(JsonNode document, String text) {
    if (json) {
      document(document);
    } else {
      print(out, plain(text));
    }
  }

  /** Copies a document to stdout unchanged, with or without {@code --json}. */
  public void verbatim(InputStream in) throws IOException {
    byte[] buffer = new byte[1 << 16];
    for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
      synchronized (this) {
        documentPrinted = true;
      }
      out.write(buffer, 0, length);
      if (out.checkError()) {
        throw new Failure(Exit.FAILED, "unwritable_file", "stdout did not take all of it");
      }
    }
  }

  public void warn(String text) {
    note("warning: " + text);
  }

  /** What went wrong, on stderr, and for a script the document too. */
  public synchronized void problem(JsonNode document, String text) {
    note(text);
    document(document);
  }

  public void fail(Failure failure) {
    problem(failure.document(), "baton: " + failure.getMessage());
  }

  /** Sets what to say if the process is interrupted from now on. */
  public synchronized void onInterrupt(Runnable words) {
    parting = words;
  }

  /** Has an interruption from now on reported as this failure. */
  public void failOnInterrupt(Failure failure) {
    onInterrupt(() -> fail(failure));
  }

  /** Says the parting words, unless the command has ended, and lets nothing more out. */
  public synchronized void interrupt() {
    if (parting != null && !documentPrinted) {
      parting.run();
    }
    if (json && !documentPrinted) {
      document(Failure.interrupted().document());
    }
    closed = true;
  }

  /** The command has ended, so a shutdown from now on is no interruption. */
  public synchronized void finish() {
    parting = null;
    documentPrinted = true;
  }

  private void document(JsonNode document) {
    if (json && !documentPrinted) {
      documentPrinted = true;
      String text = hide(Json.write(document), Output::inJson);
      print(out, UNPRINTABLE.matcher(text).replaceAll(match -> escape(match.group())));
    }
  }

  private String plain(String text) {
    return UNPRINTABLE.matcher(hide(text, secret -> secret)).replaceAll(" ");
  }

  private String hide(String text, UnaryOperator<String> spelling) {
    String hidden = text;
    for (String secret : secrets) {
      hidden = hidden.replace(spelling.apply(secret), "[token]");
    }
    return hidden;
  }

  private static String inJson(String text) {
    String quoted = Json.write(text);
    return quoted.substring(1, quoted.length() - 1);
  }

  private void print(PrintStream stream, String text) {
    if (!closed) {
      stream.println(text);
      stream.flush();
    }
  }

  private static String escape(String characters) {
    return Matcher.quoteReplacement(
        characters.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining()));
  }
}
