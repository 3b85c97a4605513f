package dev.baton.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fuzz.Parser;
import java.util.List;

/** What Terraform prints. */
public final class FuzzedTranscripts {
  private static final String SAMPLE =
      """
      {"type":"refresh_start","hook":{"resource":{"addr":"a.b","resource_type":"a","implied_provider":"aws"}}}
      {"type":"planned_change","change":{"resource":{"addr":"a.b"}}}
      {"type":"change_summary","changes":{"remove":1}}
      {"type":"apply_start","hook":{"action":"delete","resource":{"addr":"a.b"}}}
      {"type":"diagnostic","diagnostic":{"severity":"error","summary":"a.b cannot be destroyed","detail":"prevent_destroy, but no"}}
      Error: plain text
      """;

  private FuzzedTranscripts() {}

  public static Parser parser() {
    return Parser.ofText("transcript", FuzzedTranscripts::read, List.of(SAMPLE));
  }

  private static void read(String text) {
    Transcript transcript =
        new Transcript(line -> assertThat(line).containsIgnoringCase("destroy"));
    text.lines().forEach(transcript::hear);
    assertThat(transcript.trouble()).isNotNull();
  }
}
