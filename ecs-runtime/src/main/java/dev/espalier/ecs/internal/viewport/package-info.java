/** The viewport's bulk channel: everything that has a place in the plane, read under the frame budget, in binary. */
@NullMarked
package dev.espalier.ecs.internal.viewport;

import org.jspecify.annotations.NullMarked;
