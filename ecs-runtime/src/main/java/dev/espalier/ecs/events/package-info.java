/** Events that are delivered at once, queued, or read at each receiver's own pace. */
@NullMarked
package dev.espalier.ecs.events;

import org.jspecify.annotations.NullMarked;
