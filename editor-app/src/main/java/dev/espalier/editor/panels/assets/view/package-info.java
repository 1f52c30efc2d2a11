/** The Prefabs and Assets panels. */
@NullMarked
package dev.espalier.editor.panels.assets.view;

import org.jspecify.annotations.NullMarked;
