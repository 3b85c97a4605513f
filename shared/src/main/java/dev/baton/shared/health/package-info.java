/** What {@code baton doctor} asks of the functions, and the signs of life that they leave. */
@NullMarked
package dev.baton.shared.health;

import org.jspecify.annotations.NullMarked;
