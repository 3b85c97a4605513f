package dev.baton.acceptance.soak;

import java.util.List;
import java.util.stream.Stream;

/** One broken promise. */
record Finding(Broken promise, String what) {
  /** The ways in which a soak fails. */
  enum Broken {
    REQUEST("Requests failed"),
    WRITE("Writes lost or doubled"),
    LEAK("Resources leaked or missing"),
    STRANDED("Operations stranded"),
    COMMAND("Commands failed"),
    PROCESS("Processes that grew or died");

    final String title;

    Broken(String title) {
      this.title = title;
    }

    List<Finding> each(Stream<String> faults) {
      return faults.map(it -> new Finding(this, it)).toList();
    }
  }
}
