/** The standard level components, which the editor draws and moves with no set-up. */
@NullMarked
package dev.espalier.ecs.level;

import org.jspecify.annotations.NullMarked;
