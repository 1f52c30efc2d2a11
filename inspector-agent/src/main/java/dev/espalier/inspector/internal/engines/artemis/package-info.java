/** The adapter for Artemis-odb. */
@NullMarked
package dev.espalier.inspector.internal.engines.artemis;

import org.jspecify.annotations.NullMarked;
