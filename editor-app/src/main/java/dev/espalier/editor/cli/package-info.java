/** The {@code espalier} command: a class for each subcommand. */
@NullMarked
package dev.espalier.editor.cli;

import org.jspecify.annotations.NullMarked;
