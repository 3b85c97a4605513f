package dev.baton.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Keeps the fuzzer's samples good, without the fuzzer. */
class ParsersTest {
  private static final int CUTS = 40;

  @TestFactory
  Stream<DynamicTest> eachAcceptsItsSamplesAndSurvivesTheirBeingCutShort() {
    return DynamicTest.stream(Parsers.all().stream(), Parser::name, ParsersTest::check);
  }

  private static void check(Parser parser) throws IOException {
    for (byte[] sample : parser.samples()) {
      parser.reader().read(sample);
      assertThat(parser.accepts(sample)).isTrue();
      for (int cut = 0; cut < CUTS; cut++) {
        parser.accepts(Arrays.copyOf(sample, sample.length * cut / CUTS));
      }
    }
  }
}
