/** The checks behind {@code baton doctor}. */
@NullMarked
package dev.baton.api.doctor;

import org.jspecify.annotations.NullMarked;
