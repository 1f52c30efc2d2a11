/** Drives a JavaFX window that needs no display. */
@NullMarked
package dev.espalier.benchmarks.window;

import org.jspecify.annotations.NullMarked;
