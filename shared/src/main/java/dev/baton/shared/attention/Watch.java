package dev.baton.shared.attention;

import dev.baton.shared.state.Envelope;
import dev.baton.shared.state.RecordType;
import dev.baton.shared.state.Run;
import dev.baton.shared.table.Row;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a kind of operation has that may need a person. It only reads. */
public interface Watch {
  /** The records that it can tell of. */
  default List<RecordType<?>> records() {
    return List.of();
  }

  /** Asked of each record that is flagged. */
  default List<Concern> ofRecord(Row<Envelope> record) {
    return List.of();
  }

  /** Asked each time, so only for what takes a fixed number of reads. */
  default List<Concern> always() {
    return List.of();
  }

  /** Whether it is also asked of each record that is due within {@link Attention#WARNING}. */
  default boolean warnsOfDueTimes() {
    return false;
  }

  /** Asked of each operation in progress, of any kind. An answer replaces the word of its wait. */
  default Optional<List<Concern>> ofOperation(Run run) {
    return Optional.empty();
  }

  /** Asked while there are boxes that are fenced or not trusted. */
  default List<Concern> ofLostBoxes(Set<String> boxes) {
    return List.of();
  }
}
