/** The Debug and Systems panels of a running world. */
@NullMarked
package dev.espalier.editor.panels.debug;

import org.jspecify.annotations.NullMarked;
