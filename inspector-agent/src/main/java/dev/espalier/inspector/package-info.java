/** Makes a running world visible to the editor and the command line. */
@NullMarked
package dev.espalier.inspector;

import org.jspecify.annotations.NullMarked;
