/** Operators' tokens, and what each may do. */
@NullMarked
package dev.baton.shared.access;

import org.jspecify.annotations.NullMarked;
