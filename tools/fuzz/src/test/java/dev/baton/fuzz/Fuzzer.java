package dev.baton.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What Jazzer calls. */
public final class Fuzzer {
  private static Parser parser;

  private Fuzzer() {}

  /** Takes a directory and names, or none for all. It prints each, and writes its samples there. */
  public static void main(String[] args) throws IOException {
    List<Parser> chosen =
        args.length == 1 ? Parsers.all() : Stream.of(args).skip(1).map(Parsers::named).toList();
    for (Parser each : chosen) {
      Path corpus = Files.createDirectories(Path.of(args[0], each.name()));
      for (int i = 0; i < each.samples().size(); i++) {
        Files.write(corpus.resolve("sample-" + i), each.samples().get(i));
      }
      System.out.println(each.name());
    }
  }

  public static void fuzzerInitialize(String[] args) {
    parser = Parsers.named(args[0]);
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    parser.accepts(input);
  }
}
