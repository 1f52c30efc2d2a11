/** What the viewport shows and from where, kept without a window. */
@NullMarked
package dev.espalier.editor.panels.viewport.model;

import org.jspecify.annotations.NullMarked;
