/** The user's actions on prefabs and assets, in files and in live worlds. For the UI thread. */
@NullMarked
package dev.espalier.editor.panels.assets.actions;

import org.jspecify.annotations.NullMarked;
