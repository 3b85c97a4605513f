/** Keeps the audit of what operators ask, and serves it. */
@NullMarked
package dev.baton.api.audit;

import org.jspecify.annotations.NullMarked;
