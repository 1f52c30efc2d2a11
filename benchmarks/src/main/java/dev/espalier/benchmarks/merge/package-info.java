/** Diff and merge, against loading the same scenes. */
@NullMarked
package dev.espalier.benchmarks.merge;

import org.jspecify.annotations.NullMarked;
