/** A control plane as a whole: whether it is halted, and what of it goes into an export. */
@NullMarked
package dev.baton.shared.plane;

import org.jspecify.annotations.NullMarked;
