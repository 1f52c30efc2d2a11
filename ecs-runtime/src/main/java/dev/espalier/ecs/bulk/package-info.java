/** Working on many entities at once: column storage, blocks, batches and threads. */
@NullMarked
package dev.espalier.ecs.bulk;

import org.jspecify.annotations.NullMarked;
