package dev.baton.cli.hcl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.cli.output.Failure;
import dev.baton.shared.Lists;
import dev.baton.shared.Plural;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The attributes and blocks of a file or of a block, in either syntax. */
public record Body(Origin origin, List<Entry> entries) {
  private static final int MAX_BYTES = 8 << 20;

  /** An attribute, or a block, whose value is then the group in braces. */
  public record Entry(String name, List<String> labels, List<Token> value, int line) {
    /** Its value, if that is one identifier or one plain string. */
    public Optional<String> word() {
      return value.size() == 1 ? value.get(0).word() : Optional.empty();
    }
  }

  /** A block, by its only label if it has one. */
  public record Block(String label, Body body, int line) {}

  /** Reads a {@code .tf} or {@code .tofu} file, or its JSON form. */
  public static Body ofModule(Path file, String name) throws IOException {
    Origin origin = new Origin(name, "invalid_module");
    return parse(file, new String(read(file, origin), UTF_8), origin, true);
  }

  /** Reads a {@code .tfvars} file, or its JSON form. */
  public static Body ofValues(Path file, String name) throws IOException {
    Origin origin = new Origin(name, "invalid_variable");
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(read(file, origin))).toString();
      return parse(file, text, origin, false);
    } catch (CharacterCodingException e) {
      throw Failure.usage(origin.errorCode(), name + " is not UTF-8: save it again as UTF-8");
    }
  }

  private static byte[] read(Path file, Origin origin) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw Failure.usage(
            "too_large", origin.name() + " is over the limit of " + (MAX_BYTES >> 20) + " MiB");
      }
      return bytes;
    }
  }

  private static Body parse(Path file, String marked, Origin origin, boolean templates)
      throws IOException {
    String text = marked.startsWith("\uFEFF") ? marked.substring(1) : marked;
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
      // The first comment would swallow the rest of the file.
      if (text.contains("\r") && !text.contains("\n")) {
        throw origin.error(1, "its lines end in CR alone: save it with LF or CRLF");
      }
      return of(new Lexer(text, origin, 1).file(), origin);
    }
    List<Token> members = new ArrayList<>();
    Token top = JsonLexer.read(text, origin, templates);
    for (Token object : top.opens('[') ? top.inner() : List.of(top)) {
      if (!object.opens('{') && !object.is(',')) {
        throw origin.error(object.line(), "a JSON object was expected");
      }
      members.addAll(object.inner());
    }
    return of(members, origin);
  }

  private static Body of(List<Token> tokens, Origin origin) {
    List<Entry> entries = new ArrayList<>();
    for (List<Token> line : split(tokens, "\n")) {
      Entry entry = entry(line, origin);
      // This is how a comment is written in JSON.
      if (!entry.name().equals("//")) {
        entries.add(entry);
      }
    }
    return new Body(origin, entries);
  }

  private static Entry entry(List<Token> tokens, Origin origin) {
    int line = tokens.get(0).line();
    int size = tokens.size();
    List<String> words =
        tokens.stream().map(Token::word).takeWhile(Optional::isPresent).map(Optional::get).toList();
    if (words.size() == 1 && size > 2 && tokens.get(1).is('=')) {
      return new Entry(words.get(0), List.of(), tokens.subList(2, size), line);
    }
    if (size > 1 && words.size() == size - 1 && tokens.get(size - 1).opens('{')) {
      return new Entry(
          words.get(0), words.subList(1, size - 1), tokens.subList(size - 1, size), line);
    }
    throw origin.error(line, "NAME = VALUE or a block was expected");
  }

  /** The stretches between separators, but for empty ones. */
  static List<List<Token>> split(List<Token> tokens, String separators) {
    List<List<Token>> parts = new ArrayList<>();
    int from = 0;
    for (int at = 0; at <= tokens.size(); at++) {
      if (at == tokens.size()
          || (tokens.get(at) instanceof Token.Symbol symbol
              && separators.indexOf(symbol.character()) >= 0)) {
        if (at > from) {
          parts.add(tokens.subList(from, at));
        }
        from = at + 1;
      }
    }
    return parts;
  }

  public Optional<Entry> attribute(String name) {
    return entries.stream().filter(it -> it.name().equals(name)).findFirst();
  }

  /** The blocks of a type that takes no label. */
  public List<Block> blocks(String type) {
    return blocks(type, 0);
  }

  /** The blocks of a type that takes one label. */
  public List<Block> namedBlocks(String type) {
    return blocks(type, 1);
  }

  private List<Block> blocks(String type, int labels) {
    List<Block> found = new ArrayList<>();
    entries.stream()
        .filter(it -> it.name().equals(type))
        .forEach(it -> expand(it.labels(), it.value().get(0), labels, found));
    return found;
  }

  /** In JSON a label is one more level of object, and a list repeats what holds it. */
  private void expand(List<String> labels, Token value, int wanted, List<Block> found) {
    if (value.opens('[')) {
      split(value.inner(), ",").forEach(it -> expand(labels, it.get(0), wanted, found));
    } else if (!value.opens('{') || labels.size() > wanted) {
      throw origin.error(
          value.line(), "a block with " + Plural.of(wanted, "label") + " was expected");
    } else if (labels.size() == wanted) {
      found.add(new Block(String.join("", labels), of(value.inner(), origin), value.line()));
    } else {
      for (Entry it : of(value.inner(), origin).entries()) {
        expand(Lists.plus(labels, it.name()), it.value().get(0), wanted, found);
      }
    }
  }
}
