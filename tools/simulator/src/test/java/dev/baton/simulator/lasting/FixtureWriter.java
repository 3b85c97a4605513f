package dev.baton.simulator.lasting;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Writes the set that {@code -Dbaton.fixtures=NAME} names. It runs only when it is asked for. */
class FixtureWriter {
  @Test
  void write() throws IOException {
    String name = requireNonNull(System.getProperty("baton.fixtures"), "-Dbaton.fixtures=NAME");
    Path set = Files.createDirectory(Fixture.ROOT.resolve(name));
    Files.write(set.resolve("steps.txt"), StepNames.today());
    for (String scene : Scene.ALL.keySet()) {
      Scene.write(scene, set);
    }
  }
}
