package dev.espalier.editor.debug;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.session.Selection;
import dev.espalier.reflect.value.Value;
import java.util.Locale;

/** A hit, a writer's latest change or a row of the log, put into words. */
record Happening(Value.Struct row) {
    private static final int LONGEST_VALUE = 60;

    long tick() {
        return count("tick");
    }

    /** A whole number of the row; 0 where it has none. */
    long count(String key) {
        return row.get(key).isNull() ? 0 : row.get(key).asLong();
    }

    String when() {
        return String.format(Locale.ROOT, "tick %,d", tick());
    }

    /** Who did it, to start a sentence with. */
    String culprit() {
        return switch (text("by")) {
            case "edit" -> "An edit";
            case "outside" -> "Code outside the systems";
            default -> text("system");
        };
    }

    /** Such as {@code Poison changed Health.hp of Goblin (12v1) from 1 to -3}. */
    String sentence() {
        String type = text("component") + text("type");
        String deed = switch (text("kind")) {
            case "created", "destroyed" -> text("kind") + " " + who();
            case "added" -> "added " + type + " to " + who();
            case "removed" -> "removed " + type + " from " + who();
            case "enqueued" -> "queued the event " + event();
            case "delivered", "dropped" -> text("kind") + " the event " + event();
            default -> row.has("old") && row.has("new") ? changed() : "made " + who() + " match " + text("expr");
        };
        long others = count("together") - 1;
        return culprit() + " " + deed
                + (others > 0 ? String.format(Locale.ROOT, ", and %,d more like it", others) : "");
    }

    private String changed() {
        String path = text("path");
        String place = text("component") + (path.isEmpty() || path.startsWith("[") ? "" : ".") + path;
        return "changed " + (isGlobal() ? "the global " + place : place + " of " + who()) + " " + fromTo();
    }

    String fromTo() {
        return "from " + spell(row.get("old")) + " to " + spell(row.get("new"));
    }

    static String spell(Value value) {
        String text = value instanceof Value.Ref ref
                ? ref.target()
                : value instanceof Value.Text word && DebugCalls.isNumber(value) ? word.value() : value.toString();
        return text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "…" : text;
    }

    String who() {
        return text("name").isEmpty() ? text("entity") : text("name") + " (" + text("entity") + ")";
    }

    private String event() {
        String said = text("text");
        return said.startsWith(text("type")) ? said : (text("type") + " " + said).strip();
    }

    private boolean isGlobal() {
        return text("entity").equals(Edit.GLOBALS);
    }

    /** Whether there may still be an entity to look at. */
    boolean hasEntity() {
        return !text("entity").isEmpty() && !isGlobal() && !text("kind").equals("destroyed");
    }

    /** Selects the entity, and has the inspector show the component. */
    void reveal(Selection selection) {
        if (hasEntity()) {
            selection.jumpTo(text("entity"));
            if (row.has("component")) {
                selection.pointAt(text("component"));
            }
        }
    }

    private String text(String key) {
        return DebugCalls.text(row, key);
    }
}
