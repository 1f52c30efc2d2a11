package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointHit;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.ChangeAuthor;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.LogRow;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.ObservedChange;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.WriterRow;
import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.EntitySelection;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.source.SourceDialog;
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
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/**
 * A breakpoint hit, a writer's latest change or a row of the log, described as a sentence.
 *
 * @param type of the component, the event or the exception, or empty
 * @param text a breakpoint's trigger, an event's own description, or an exception's message
 */
record DebugEvent(ChangeAuthor author, ObservedChange change, String type, String text, int together) {
    private static final int MAX_VALUE_LENGTH = 60;
    private static final ValueDiff FIELDS =
            ValueDiff.with(Policy.PLAIN_JSON, Policy.WHOLE_IF_KEY_REMOVED, Policy.WHOLE_IF_KEY_ADDED);

    DebugEvent(ChangeAuthor author, ObservedChange change, String text, int together) {
        this(author, change, Objects.toString(change.component(), ""), text, together);
    }

    static DebugEvent of(BreakpointHit hit) {
        return hit.exception() != null
                ? of(new CrashReport(hit.author(), hit.change(), hit.exception()))
                : new DebugEvent(hit.author(), hit.change(), hit.expr(), hit.together());
    }

    static DebugEvent of(CrashReport crash) {
        String type = crash.exception().type();
        return new DebugEvent(
                crash.author(),
                crash.change(),
                type.substring(type.lastIndexOf('.') + 1),
                Objects.toString(crash.exception().message(), ""),
                1);
    }

    /** An exception without its message, such as {@code Poison threw NullPointerException on Goblin (12v1)}. */
    String headline() {
        return cause() + " threw " + type + (change.entity() == null ? "" : " on " + who());
    }

    static DebugEvent of(WriterRow row) {
        return new DebugEvent(row.author(), row.change(), "", 1);
    }

    static DebugEvent of(LogRow row) {
        ObservedChange change =
                new ObservedChange(row.entity(), row.name(), row.kind(), null, null, null, null, null, List.of());
        return new DebugEvent(
                row.author(), change, Objects.toString(row.type(), ""), Objects.toString(row.text(), ""), 1);
    }

    long tick() {
        return author.tick();
    }

    String when() {
        return String.format(Locale.ROOT, "tick %,d", tick());
    }

    /** The system or code that caused it, worded to start a sentence. */
    String cause() {
        return switch (author.by()) {
            case "edit" -> "An edit";
            case "unknown" -> "A write that could not be followed";
            case "outside" -> "Code outside the systems";
            default -> String.valueOf(author.system());
        };
    }

    /** Such as {@code Poison changed Health.hp of Goblin (12v1) from 1 to -3}. */
    String sentence() {
        if (change.kind().equals("threw")) {
            return headline() + (text.isEmpty() ? "" : ": " + text.replaceAll("\\s+", " "));
        }

        String deed = switch (change.kind()) {
            case "created", "destroyed" -> change.kind() + " " + who();
            case "added" -> "added " + type + " to " + who();
            case "removed" -> "removed " + type + " from " + who();
            case "enqueued" -> "queued the event " + event();
            case "delivered", "dropped" -> change.kind() + " the event " + event();
            default -> change.old() != null && change.now() != null ? changed() : "made " + who() + " match " + text;
        };
        int others = together - 1;
        return cause() + " " + deed + (others > 0 ? String.format(Locale.ROOT, ", and %,d more like it", others) : "");
    }

    /** Names only the fields that differ, since a whole component would not fit a row. */
    private String changed() {

        List<Difference> found = FIELDS.between(FieldPath.root(), orNull(change.old()), orNull(change.now()));
        List<String> parts = new ArrayList<>();
        for (Difference each : found.isEmpty() ? List.of(whole()) : found) {
            String place = ValueTrees.place(field(), each.path());
            String subject = !parts.isEmpty() || change.entity() == null
                    ? place
                    : isGlobal() ? "the global " + place : place + " of " + who();
            parts.add(subject + " " + fromTo(each));
        }
        return "changed " + String.join(", and ", parts);
    }

    /** An object's field has its root in place of a component. */
    private String field() {
        String path = Objects.toString(change.path(), "");
        return change.entity() == null ? type + "/" + path : ValueTrees.place(type, path);
    }

    /** A link to the line that made the change, or nothing. */
    List<Node> sourceLink(WorldSession session) {
        SourcePlace at = change.at();
        return at == null ? List.of() : List.of(SourceDialog.link(session, at, change.stack()));
    }

    private Difference whole() {
        return new Difference(FieldPath.root(), orNull(change.old()), orNull(change.now()));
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
                : value instanceof Value.Text word && PlottedNumbers.isNumber(value) ? word.value() : value.toString();
        return text.length() > MAX_VALUE_LENGTH ? text.substring(0, MAX_VALUE_LENGTH) + "…" : text;
    }

    String who() {
        return change.name() == null || change.name().isEmpty()
                ? Objects.toString(change.entity(), "")
                : change.name() + " (" + change.entity() + ")";
    }

    private String event() {
        return text.startsWith(type) ? text : (type + " " + text).strip();
    }

    private boolean isGlobal() {
        return Edit.GLOBALS.equals(change.entity());
    }

    /** Whether there may still be an entity to look at. */
    boolean hasEntity() {
        return change.entity() != null && !isGlobal() && !change.kind().equals("destroyed");
    }

    /** Selects the entity, and has the inspector show the component. */
    void reveal(EntitySelection selection) {
        if (hasEntity()) {
            selection.jumpTo(Objects.requireNonNull(change.entity()));
            if (change.component() != null) {
                selection.pointAt(change.component());
            }
        }
    }

    private static Value orNull(@Nullable Value value) {
        return value == null ? Value.ofNull() : value;
    }
}
