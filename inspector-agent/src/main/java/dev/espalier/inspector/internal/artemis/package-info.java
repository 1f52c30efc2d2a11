/** The adapter for Artemis-odb. */
@NullMarked
package dev.espalier.inspector.internal.artemis;

import org.jspecify.annotations.NullMarked;
