/** The three ways to run a command: menus, shortcuts and the palette. */
@NullMarked
package dev.espalier.editor.shell.commands;

import org.jspecify.annotations.NullMarked;
