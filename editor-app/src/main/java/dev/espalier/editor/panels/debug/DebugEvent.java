package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.EntitySelection;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.ValueDiff;
import dev.espalier.reflect.internal.values.kinds.ValueDiff.Difference;
import dev.espalier.reflect.internal.values.kinds.ValueDiff.Policy;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A breakpoint hit, a writer's latest change or a row of the log, described as a sentence. */
record DebugEvent(Value.Struct row) {
    private static final int MAX_VALUE_LENGTH = 60;
    private static final ValueDiff FIELDS =
            ValueDiff.with(Policy.PLAIN_JSON, Policy.WHOLE_IF_KEY_REMOVED, Policy.WHOLE_IF_KEY_ADDED);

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

        List<Difference> found = FIELDS.between(FieldPath.root(), row.get("old"), row.get("new"));
        List<String> parts = new ArrayList<>();
        for (Difference each : found.isEmpty() ? List.of(whole()) : found) {
            String place = ValueTrees.place(ValueTrees.place(text("component"), text("path")), each.path());
            String subject = !parts.isEmpty() ? place : isGlobal() ? "the global " + place : place + " of " + who();
            parts.add(subject + " " + fromTo(each));
        }
        return "changed " + String.join(", and ", parts);
    }

    private Difference whole() {
        return new Difference(FieldPath.root(), row.get("old"), row.get("new"));
    }

    String fromTo() {
        return fromTo(whole());
    }

    private static String fromTo(Difference found) {
        return "from " + format(Objects.requireNonNull(found.before())) + " to "
                + format(Objects.requireNonNull(found.after()));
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
