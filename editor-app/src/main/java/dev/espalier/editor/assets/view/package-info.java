/** The Prefabs and Assets panels. */
@NullMarked
package dev.espalier.editor.assets.view;

import org.jspecify.annotations.NullMarked;
