/** Starts the samples, each in a JVM of its own. */
@NullMarked
package dev.espalier.editor.launch;

import org.jspecify.annotations.NullMarked;
