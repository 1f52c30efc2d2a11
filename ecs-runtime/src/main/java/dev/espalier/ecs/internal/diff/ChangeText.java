package dev.espalier.ecs.internal.diff;

import dev.espalier.ecs.internal.cells.Runs;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Formats changes as text, such as {@code /Room 1/Goblin Health.hp 30 -> 45}. */
public record ChangeText(Contents before, Contents after) {
    private static final int LONGEST_VALUE = 80;

    /** Whether a change is only the bookkeeping of a prefab instance, which follows from the others. */
    public static boolean isBookkeeping(Change change) {
        return change instanceof Change.FieldChanged field
                && Link.OWN_TYPES.contains(field.component())
                && !field.path().toString().equals("path");
    }

    public String line(Change change) {
        return subject(change) + " " + what(change);
    }

    /** The path of the entity concerned. */
    public String subject(Change change) {
        return (after.item(change.id()) == null ? before : after).path(change.id());
    }

    /** Describes what happened to the entity. */
    public String what(Change change) {
        if (change instanceof Change.Renamed renamed) {
            return renamed.before() == null ? "named" : "renamed from " + Value.of(renamed.before());
        }
        if (change instanceof Change.Moved moved) {
            Item was = before.item(moved.id());
            if (was != null && !Objects.equals(was.parent(), moved.parent())) {
                return "moved from " + (was.parent() == null ? "/" : before.path(was.parent()));
            }
            return moved.follows() == null ? "moved to the front" : "moved after " + after.path(moved.follows());
        }
        if (change instanceof Change.OfComponent inside) {
            TypeDef type = after.schema().find(Item.typeOf(inside.component()));
            String key = inside.component();
            return (type == null
                            ? key
                            : after.schema().nameOf(type)
                                    + key.substring(Item.typeOf(key).length()))
                    + within(inside);
        }
        return change instanceof Change.Added ? "added" : "removed";
    }

    private String within(Change.OfComponent change) {
        if (change instanceof Change.FieldChanged field) {
            String path = field.path().toString();
            return (path.isEmpty() || path.startsWith("[") ? "" : ".") + path + " " + shown(before, field.before())
                    + " -> " + shown(after, field.after());
        }
        if (change instanceof Change.Painted painted) {
            int[] cells = {0};
            Runs.read(painted.cells(), (x, y, content) -> cells[0]++);
            return " " + cells[0] + (cells[0] == 1 ? " cell" : " cells") + " painted";
        }
        return change instanceof Change.ComponentAdded ? " added" : " removed";
    }

    private static String shown(Contents side, @Nullable Value value) {
        return value instanceof Value.Ref ref ? side.path(ref.target()) : brief(value, side::path);
    }

    /** A value in a line of text, with the path of each entity that it refers to. */
    public static String brief(@Nullable Value value, UnaryOperator<String> pathOf) {
        String text = value == null
                ? "(absent)"
                : Trees.mapRefs(value, ref -> Value.of(pathOf.apply(ref.target())))
                        .toString();
        return text.length() <= LONGEST_VALUE ? text : text.substring(0, LONGEST_VALUE) + "…";
    }
}
