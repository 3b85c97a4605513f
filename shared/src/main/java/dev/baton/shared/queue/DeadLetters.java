package dev.baton.shared.queue;

import org.jspecify.annotations.Nullable;

/**
 * The messages that a queue has given up on.
 *
 * @param url where they are kept, if anywhere
 */
public record DeadLetters(long count, @Nullable String url) {}
