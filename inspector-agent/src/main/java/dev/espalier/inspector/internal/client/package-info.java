/** The clients through which the editor and the command line reach a world. */
@NullMarked
package dev.espalier.inspector.internal.client;

import org.jspecify.annotations.NullMarked;
