package dev.baton.acceptance.soak;

import dev.baton.acceptance.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What one JVM holds at one moment. The heap is what is left after a full collection. */
record Vitals(String process, long pid, long heapKib, long threads, long files) {
  /** A figure, and by how much it may rise in a process that leaks nothing. */
  enum Gauge {
    HEAP("heap in KiB", Vitals::heapKib, 1024),
    THREADS("threads", Vitals::threads, 5),
    FILES("open files", Vitals::files, 5);

    final String title;
    final long allowance;
    private final ToLongFunction<Vitals> figure;

    Gauge(String title, ToLongFunction<Vitals> figure, long allowance) {
      this.title = title;
      this.figure = figure;
      this.allowance = allowance;
    }

    long median(List<Vitals> samples) {
      return samples.stream().mapToLong(figure).sorted().toArray()[samples.size() / 2];
    }
  }

  /** Counts before it collects, since a collection closes the files that were only dropped. */
  static Vitals of(String process, long pid) throws Exception {
    long threads = entries(pid, "task");
    long files = entries(pid, "fd");
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    String histogram =
        Programs.run(
            new ProcessBuilder(
                jcmd,
                "-J-XX:TieredStopAtLevel=1",
                "-J-XX:+UseSerialGC",
                Long.toString(pid),
                "GC.class_histogram"));
    long bytes = Long.parseLong(histogram.replaceFirst("(?s).*\nTotal +\\d+ +(\\d+).*", "$1"));
    return new Vitals(process, pid, bytes / 1024, threads, files);
  }

  private static long entries(long pid, String folder) throws IOException {
    try (Stream<Path> entries = Files.list(Path.of("/proc", Long.toString(pid), folder))) {
      return entries.count();
    }
  }
}
