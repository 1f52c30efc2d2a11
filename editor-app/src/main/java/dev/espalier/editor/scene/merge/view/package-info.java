/** The panels and commands that compare scenes and resolve their conflicts. */
@NullMarked
package dev.espalier.editor.scene.merge.view;

import org.jspecify.annotations.NullMarked;
