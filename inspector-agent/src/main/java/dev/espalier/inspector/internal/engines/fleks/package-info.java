/** The adapter for Fleks. */
@NullMarked
package dev.espalier.inspector.internal.engines.fleks;

import org.jspecify.annotations.NullMarked;
