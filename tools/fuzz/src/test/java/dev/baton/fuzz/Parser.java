package dev.baton.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.agent.transfer.TransferException;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Refusal;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.List;

/**
 * One parser, and inputs that it accepts. With any other it may refuse, in words. It may not throw
 * anything else, hang or run out of memory.
 */
public record Parser(String name, Reader reader, List<byte[]> samples) {

  /** Reads an input, and asserts whatever must hold of the result. */
  public interface Reader {
    void read(byte[] input) throws IOException;
  }

  /** The same, for text. */
  public interface TextReader {
    void read(String input) throws IOException;
  }

  public static Parser ofText(String name, TextReader reader, List<String> samples) {
    return new Parser(name, input -> reader.read(new String(input, UTF_8)), bytes(samples));
  }

  public static List<byte[]> bytes(List<String> texts) {
    return texts.stream().map(it -> it.getBytes(UTF_8)).toList();
  }

  boolean accepts(byte[] input) throws IOException {
    try {
      reader.read(input);
      return true;
    } catch (Refusal | Failure | TransferException refusal) {
      if (refusal.getMessage().isBlank()) {
        throw new AssertionError("a refusal gives no cause", refusal);
      }
      return false;
    } catch (ProtocolException notHttp) {
      return false;
    }
  }
}
