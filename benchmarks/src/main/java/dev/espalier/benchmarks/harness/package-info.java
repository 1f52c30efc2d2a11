/** What a group of benchmarks is made of, and how it is measured and reported. */
@NullMarked
package dev.espalier.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
