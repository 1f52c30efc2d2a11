package dev.espalier.editor.shell.commands;

import dev.espalier.editor.document.session.EditorCommand;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Finds commands by a few typed letters. */
final class CommandSearch {
    private static final int NO_MATCH = 4;

    private CommandSearch() {}

    /** The commands that can run now and match, best first, and otherwise in the order of the menus. */
    static List<EditorCommand> find(List<EditorCommand> commands, String typed) {
        String text = typed.strip().toLowerCase(Locale.ROOT);
        return commands.stream()
                .filter(command -> command.enabled().get() && rank(command, text) < NO_MATCH)
                .sorted(Comparator.comparingInt((EditorCommand command) -> rank(command, text))
                        .thenComparing(EditorCommand::menu))
                .toList();
    }

    private static int rank(EditorCommand command, String text) {
        String title = command.title().toLowerCase(Locale.ROOT);
        if (title.startsWith(text)) {
            return 0;
        }
        if (title.contains(text)) {
            return 1;
        }
        String withMenu = command.menu().name().toLowerCase(Locale.ROOT) + " " + title;
        if (Arrays.stream(text.split("\\s+", -1)).allMatch(withMenu::contains)) {
            return 2;
        }
        return hasInOrder(title, text) ? 3 : NO_MATCH;
    }

    private static boolean hasInOrder(String title, String letters) {
        int at = -1;
        for (int i = 0; i < letters.length(); i++) {
            at = title.indexOf(letters.charAt(i), at + 1);
            if (at < 0) {
                return false;
            }
        }
        return true;
    }
}
