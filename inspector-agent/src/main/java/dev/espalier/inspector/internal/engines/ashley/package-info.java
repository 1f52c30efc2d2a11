/** The adapter for Ashley. */
@NullMarked
package dev.espalier.inspector.internal.engines.ashley;

import org.jspecify.annotations.NullMarked;
