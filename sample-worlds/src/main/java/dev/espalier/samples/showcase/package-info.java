/** A world with every field kind and annotation, to try the inspector on. */
@NullMarked
package dev.espalier.samples.showcase;

import org.jspecify.annotations.NullMarked;
