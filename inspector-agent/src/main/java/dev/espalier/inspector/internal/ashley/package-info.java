/** The adapter for Ashley. */
@NullMarked
package dev.espalier.inspector.internal.ashley;

import org.jspecify.annotations.NullMarked;
