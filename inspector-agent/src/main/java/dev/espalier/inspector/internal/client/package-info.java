/** What the editor and the command line talk to. */
@NullMarked
package dev.espalier.inspector.internal.client;

import org.jspecify.annotations.NullMarked;
