/** The calls of an ordinary game, with many component types, against the same peers as the runtime's rows. */
@NullMarked
package dev.espalier.benchmarks.everyday;

import org.jspecify.annotations.NullMarked;
