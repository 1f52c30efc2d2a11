package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.EntitySelection;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Locale;

/** A breakpoint hit, a writer's latest change or a row of the log, described as a sentence. */
record DebugEvent(Value.Struct row) {
    private static final int MAX_VALUE_LENGTH = 60;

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

    /** The system or code that caused it, worded to start a sentence. */
    String cause() {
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
        return cause() + " " + deed + (others > 0 ? String.format(Locale.ROOT, ", and %,d more like it", others) : "");
    }

    /** Names only the fields that differ, since a whole component would not fit a row. */
    private String changed() {
        String path = text("path");
        String place = text("component") + (path.isEmpty() || path.startsWith("[") ? "" : ".") + path;
        List<Difference> all = new Difference(place, row.get("old"), row.get("new")).narrowed();
        Difference first = all.get(0);
        StringBuilder said = new StringBuilder("changed ")
                .append(isGlobal() ? "the global " + first.place : first.place + " of " + who())
                .append(' ')
                .append(first.fromTo());
        for (Difference other : all.subList(1, all.size())) {
            said.append(", and ").append(other.place).append(' ').append(other.fromTo());
        }
        return said.toString();
    }

    private record Difference(String place, Value before, Value after) {
        /** The innermost fields that differ, or else this. */
        List<Difference> narrowed() {
            if (before instanceof Value.Struct was
                    && after instanceof Value.Struct now
                    && was.fields().keySet().equals(now.fields().keySet())) {
                List<Difference> parts = now.fields().keySet().stream()
                        .filter(key -> !was.get(key).equals(now.get(key)))
                        .flatMap(key ->
                                new Difference(place + "." + key, was.get(key), now.get(key)).narrowed().stream())
                        .toList();
                return parts.isEmpty() ? List.of(this) : parts;
            }
            return List.of(this);
        }

        String fromTo() {
            return "from " + format(before) + " to " + format(after);
        }
    }

    String fromTo() {
        return new Difference("", row.get("old"), row.get("new")).fromTo();
    }

    static String format(Value value) {
        String text = value instanceof Value.Ref ref
                ? ref.target()
                : value instanceof Value.Text word && DebugRequests.isNumber(value) ? word.value() : value.toString();
        return text.length() > MAX_VALUE_LENGTH ? text.substring(0, MAX_VALUE_LENGTH) + "…" : text;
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
    void reveal(EntitySelection selection) {
        if (hasEntity()) {
            selection.jumpTo(text("entity"));
            if (row.has("component")) {
                selection.pointAt(text("component"));
            }
        }
    }

    private String text(String key) {
        return DebugRequests.text(row, key);
    }
}
