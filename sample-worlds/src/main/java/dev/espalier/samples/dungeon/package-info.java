/** A small top-down game: find the keys, open the doors, and reach the treasure. */
@NullMarked
package dev.espalier.samples.dungeon;

import org.jspecify.annotations.NullMarked;
