package dev.baton.benchmark;

/** The program that {@link StatusBenchmark} compares with. */
public final class Empty {
  private Empty() {}

  public static void main(String[] args) {}
}
