/**
 * Copies a data directory to and from the blob store. {@link dev.baton.agent.transfer.Transfer} is
 * the way in.
 *
 * <h2>Format</h2>
 *
 * <p>A blob is named {@code UPLOAD/SHA256}: the capture that wrote it, and the hash of its bytes. A
 * capture refers only to its own blobs and its base's.
 *
 * <ul>
 *   <li>A <em>data pack</em> holds up to 4 MiB of 4 KiB blocks.
 *   <li>An <em>index pack</em> holds <em>tables</em>, with the hash and place of each block in a 4
 *       MiB segment of a file, and <em>pages</em> of about 64 entries.
 *   <li>The <em>manifest</em> lists the packs and pages, and has a hash of the whole tree.
 *   <li>The <em>uses</em> name every other blob that the snapshot needs, so that the control plane
 *       can collect the rest without reading a manifest.
 * </ul>
 *
 * <h2>Finding changes</h2>
 *
 * <p>A file is skipped if its inode, size, mode and times are as they were. It is read all the same
 * if it had changed within 2 s of the last live capture, was mapped shared by some process, or is
 * on tmpfs, or if the box has rebooted. An agent that is not root sees only its own user's
 * mappings.
 *
 * <p>Any other file is read in full, holes included, and its changed blocks are sent. A block of
 * zeros is never sent, and becomes a hole unless the target had data there. A renamed file is sent
 * again, and a changed file with several hard links is fetched whole.
 */
@NullMarked
package dev.baton.agent.transfer;

import org.jspecify.annotations.NullMarked;
