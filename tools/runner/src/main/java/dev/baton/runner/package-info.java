/**
 * The runner: it runs Terraform for one job, and sends what comes of it to the control plane.
 *
 * <p>Its launcher gives it {@code BATON_URL}, a {@code BATON_JOB_TOKEN} that opens this job alone,
 * and locally a {@code BATON_JOB_DIR} to work in. It fetches the module, the values and the state,
 * runs {@code init} and {@code plan -destroy}, and for a teardown applies that plan. It deletes its
 * folder before it reports. If it ends with no report, another runner takes over.
 */
@NullMarked
package dev.baton.runner;

import org.jspecify.annotations.NullMarked;
