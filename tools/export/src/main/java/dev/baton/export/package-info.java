/** The file of an export, and a client's part in writing it, importing it and resuming a plane. */
@NullMarked
package dev.baton.export;

import org.jspecify.annotations.NullMarked;
