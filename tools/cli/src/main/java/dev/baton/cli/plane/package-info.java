/** Exporting, importing and resuming a whole control plane. */
@NullMarked
package dev.baton.cli.plane;

import org.jspecify.annotations.NullMarked;
