/** Halting the control plane, reading and loading all that it holds, and resuming it. */
@NullMarked
package dev.baton.api.plane;

import org.jspecify.annotations.NullMarked;
