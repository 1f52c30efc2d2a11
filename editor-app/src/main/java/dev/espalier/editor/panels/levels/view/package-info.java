/** The World view, the Levels browser, and the neighbours that the viewport shows. */
@NullMarked
package dev.espalier.editor.panels.levels.view;

import org.jspecify.annotations.NullMarked;
