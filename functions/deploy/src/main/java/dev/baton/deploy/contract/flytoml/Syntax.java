package dev.baton.deploy.contract.flytoml;

import dev.baton.shared.Refusal;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tomlj.Toml;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;
import org.tomlj.TomlVersion;

/** Turns text into TOML tables, or refuses it at its first error. */
final class Syntax {
  private static final Pattern DEFINED =
      Pattern.compile("defined at line (\\d+), column \\d+\\)?$");

  private Syntax() {}

  static TomlTable parse(String text, String fileName) {
    if (text.length() > FlyToml.MAX_BYTES
        || text.getBytes(StandardCharsets.UTF_8).length > FlyToml.MAX_BYTES) {
      throw Refusal.tooLarge(fileName + " is larger than the limit of 1 MB");
    }
    String clean = text.replaceFirst("^\uFEFF+", "").replaceAll("\r\n?", "\n");
    Grammar.check(clean, fileName);
    TomlParseResult result = Toml.parse(clean, TomlVersion.V1_0_0);
    if (result.hasErrors()) {
      TomlParseError first = result.errors().get(0);
      throw invalid(fileName, first.position().line(), first.position().column(), describe(first));
    }
    return result;
  }

  static Refusal invalid(String fileName, int line, int column, String text) {
    return Refusal.invalid("invalid_toml", fileName + ":" + line + ":" + column + ": " + text);
  }

  /** The parser's own messages quote the file, which may hold secrets. */
  private static String describe(TomlParseError error) {
    Matcher defined = DEFINED.matcher(String.valueOf(error.getMessage()));
    return defined.find()
        ? "this key or section is already defined on line " + defined.group(1)
        : "this number, date or escape cannot be read; if it is text, put it in single quotes";
  }
}
