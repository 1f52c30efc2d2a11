package dev.espalier.ecs.internal.inspect.diff;

import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.level.cells.CellRuns;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.ValueDiff;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Formats changes as text, such as {@code /Room 1/Goblin Health.hp 30 -> 45}. */
public record ChangeFormatter(SceneContents before, SceneContents after) {
    private static final int MAX_VALUE_LENGTH = 80;
    private static final int MAX_CHANGES_IN_A_LIST = 8;

    /** Whether a change is only the bookkeeping of a prefab instance, which follows from the others. */
    public static boolean isBookkeeping(EntityChange change) {
        return change instanceof EntityChange.FieldChanged field
                && PrefabLink.OWN_TYPES.contains(field.component())
                && !field.path().toString().equals("path");
    }

    /** A change to a list that is too long to be shown, as the changes inside it if they are few. Any other as it is. */
    public static Stream<EntityChange> narrowed(EntityChange change) {
        if (change instanceof EntityChange.FieldChanged field
                && field.before() instanceof Value.Items was
                && field.after() instanceof Value.Items now
                && was.items().size() == now.items().size()
                && now.toString().length() > MAX_VALUE_LENGTH) {
            List<ValueDiff.Difference> inside =
                    ValueDiff.with(ValueDiff.Policy.ITEMS).between(field.path(), was, now);
            if (!inside.isEmpty() && inside.size() <= MAX_CHANGES_IN_A_LIST) {
                return inside.stream()
                        .map(it -> new EntityChange.FieldChanged(
                                field.id(), field.component(), it.path(), it.before(), it.after()));
            }
        }
        return Stream.of(change);
    }

    public String line(EntityChange change) {
        return subject(change) + " " + what(change);
    }

    /** The path of the entity concerned. */
    public String subject(EntityChange change) {
        return (after.item(change.id()) == null ? before : after).path(change.id());
    }

    /** Describes what happened to the entity. */
    public String what(EntityChange change) {
        if (change instanceof EntityChange.Renamed renamed) {
            return renamed.before() == null ? "named" : "renamed from " + Value.of(renamed.before());
        }
        if (change instanceof EntityChange.Moved moved) {
            EntityContents was = before.item(moved.id());
            if (was != null && !Objects.equals(was.parent(), moved.parent())) {
                return "moved from " + (was.parent() == null ? "/" : before.path(was.parent()));
            }
            return moved.follows() == null ? "moved to the front" : "moved after " + after.path(moved.follows());
        }
        if (change instanceof EntityChange.OfComponent inside) {
            TypeDef type = after.schema().find(EntityContents.typeOf(inside.component()));
            String key = inside.component();
            return (type == null
                            ? key
                            : after.schema().nameOf(type)
                                    + key.substring(EntityContents.typeOf(key).length()))
                    + within(inside);
        }
        return change instanceof EntityChange.Added ? "added" : "removed";
    }

    private String within(EntityChange.OfComponent change) {
        if (change instanceof EntityChange.FieldChanged field) {
            Value was = assetNameOr(field.before());
            Value now = assetNameOr(field.after());
            boolean namesDiffer = !Objects.equals(was, now);
            return ValueTrees.place("", field.path()) + " " + shown(before, namesDiffer ? was : field.before()) + " -> "
                    + shown(after, namesDiffer ? now : field.after());
        }
        if (change instanceof EntityChange.Painted painted) {
            int[] cells = {0};
            CellRuns.read(painted.cells(), (x, y, content) -> cells[0]++);
            return " " + cells[0] + (cells[0] == 1 ? " cell" : " cells") + " painted";
        }
        return change instanceof EntityChange.ComponentAdded ? " added" : " removed";
    }

    private static @Nullable Value assetNameOr(@Nullable Value value) {
        return value instanceof Value.Struct struct && struct.get(ValueTrees.ASSET) instanceof Value.Text name
                ? name
                : value;
    }

    private static String shown(SceneContents side, @Nullable Value value) {

        return value instanceof Value.Ref ref ? side.path(ref.target()) : brief(value, side::path);
    }

    /** A value in a line of text, with the path of each entity that it refers to. */
    public static String brief(@Nullable Value value, UnaryOperator<String> pathOf) {
        LinkTarget link = LinkTarget.of(value);
        if (link != null) {
            return link.toString();
        }
        String text = value == null
                ? "(absent)"
                : ValueTrees.mapRefs(value, ref -> Value.of(pathOf.apply(ref.target())))
                        .toString();
        return text.length() <= MAX_VALUE_LENGTH ? text : text.substring(0, MAX_VALUE_LENGTH) + "…";
    }
}
