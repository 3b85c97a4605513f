package dev.baton.costs;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/** How much of each unit something has used. */
record Usage(Map<Unit, Double> counts) {
  static final Usage NONE = new Usage(Map.of());

  static Usage of(Unit unit, double count) {
    return new Usage(Map.of(unit, count));
  }

  double get(Unit unit) {
    return counts.getOrDefault(unit, 0.0);
  }

  Usage plus(Unit unit, double count) {
    return plus(of(unit, count));
  }

  Usage plus(Usage other) {
    Map<Unit, Double> sum = new EnumMap<>(Unit.class);
    sum.putAll(counts);
    other.counts.forEach((unit, count) -> sum.merge(unit, count, Double::sum));
    return new Usage(sum);
  }

  Usage minus(Usage other) {
    return plus(other.times(-1));
  }

  Usage times(double factor) {
    Map<Unit, Double> product = new EnumMap<>(Unit.class);
    counts.forEach((unit, count) -> product.put(unit, count * factor));
    return new Usage(product);
  }

  /** As if every invocation had taken that many times as long. */
  Usage slowedBy(double factor) {
    return plus(Unit.GB_SECOND, get(Unit.GB_SECOND) * (factor - 1))
        .plus(Unit.MILLISECOND, get(Unit.MILLISECOND) * (factor - 1));
  }

  double dollars() {
    return Arrays.stream(Unit.values()).mapToDouble(unit -> unit.dollars(get(unit))).sum();
  }

  double dollarsForAMillionSteps() {
    return dollars() / get(Unit.STEP) * 1e6;
  }
}
