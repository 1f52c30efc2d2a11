/** The command behind {@code benchmarks/run}. */
@NullMarked
package dev.espalier.benchmarks;

import org.jspecify.annotations.NullMarked;
