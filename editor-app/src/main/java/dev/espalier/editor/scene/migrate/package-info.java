/** Brings files up to date with a game's schema, without the game's classes. */
@NullMarked
package dev.espalier.editor.scene.migrate;

import org.jspecify.annotations.NullMarked;
