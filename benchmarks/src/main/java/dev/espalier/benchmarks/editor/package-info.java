/** The speed of the viewport on a large level. */
@NullMarked
package dev.espalier.benchmarks.editor;

import org.jspecify.annotations.NullMarked;
