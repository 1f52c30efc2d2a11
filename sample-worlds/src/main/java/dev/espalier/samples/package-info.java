/** The command that runs a sample. */
@NullMarked
package dev.espalier.samples;

import org.jspecify.annotations.NullMarked;
