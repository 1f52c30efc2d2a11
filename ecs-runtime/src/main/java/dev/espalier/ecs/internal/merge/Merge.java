package dev.espalier.ecs.internal.merge;

import dev.espalier.ecs.internal.archive.model.Unresolved;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A three-way merge of scenes. Where the sides clash the result is still a sound scene, which lists the conflicts. */
public final class Merge {
    /**
     * What a merge gives.
     *
     * @param notes what was done, without a conflict, that neither side did
     */
    public record Result(SceneTree tree, List<String> notes) {}

    private final Dictionary dictionary;
    private final @Nullable SceneTree base;
    private final SceneTree ours;
    private final SceneTree theirs;
    private final Map<String, Value.Struct> entries = new LinkedHashMap<>();
    private final List<Conflict> conflicts = new ArrayList<>();
    private final Map<String, List<String>> notes = new LinkedHashMap<>();

    private Merge(@Nullable SceneTree given, SceneTree ours, SceneTree theirs) {
        SceneTree old = Objects.requireNonNullElse(given, SceneTree.EMPTY);
        dictionary = new Dictionary(types(old, ours, theirs), List.of(ours, theirs, old));
        SceneTree read = dictionary.read(old);
        this.base = given == null ? null : read;
        this.ours = dictionary.read(ours, old, read);
        this.theirs = dictionary.read(theirs, old, read);
        checkVersions(given, this.ours);
        checkVersions(given, this.theirs);
    }

    /** With no base, every difference between the sides is a conflict. */
    public static Result of(@Nullable SceneTree base, SceneTree ours, SceneTree theirs) {
        return new Merge(base, ours, theirs).run();
    }

    /** A save drops a type with its last use, so one that a side dropped comes back only if it is still used. */
    private Schema types(SceneTree old, SceneTree mine, SceneTree yours) {
        Value.Struct was = SceneTree.part(old.head(), SceneTree.TYPES);
        Value.Struct one = SceneTree.part(mine.head(), SceneTree.TYPES);
        Value.Struct other = SceneTree.part(yours.head(), SceneTree.TYPES);
        for (String name : was.fields().keySet()) {
            if (!one.has(name) || !other.has(name)) {
                one = one.without(name);
                other = other.without(name);
            }
        }
        ValueMerge merge = new ValueMerge(Schema.of(List.of()), null, Side.OURS);
        Value merged = merge.merge(FieldPath.root().key(SceneTree.TYPES), was, one, other);
        conflicts.addAll(merge.conflicts);
        return Schema.fromValue(Objects.requireNonNullElse(merged, SceneTree.NOTHING));
    }

    /** Only the game can bring a value to a newer version, so an old one must not be filed under the new number. */
    private void checkVersions(@Nullable SceneTree given, SceneTree side) {
        for (TypeDef own : Dictionary.declaredBy(side.head()).types()) {
            TypeDef merged = dictionary.schema.find(own.name());
            if (given == null || base == null || merged == null || merged.version() == own.version()) {
                continue;
            }
            String key = dictionary.schema.nameOf(merged);
            Map<String, Value.Struct> old = base.entries();
            side.entries().forEach((id, entry) -> {
                Value value = SceneTree.part(entry, SceneTree.COMPONENTS).get(key);
                Value before = SceneTree.part(old.getOrDefault(id, SceneTree.NOTHING), SceneTree.COMPONENTS)
                        .get(key);
                if (!value.isNull() && !value.equals(before)) {
                    note(
                            id,
                            key + " was edited at version " + own.version() + " and the file now has version "
                                    + merged.version() + "; check its values");
                }
            });
        }
    }

    private void note(String id, String text) {
        notes.computeIfAbsent(id, first -> new ArrayList<>()).add(text);
    }

    private Result run() {
        Value.Struct head = head();
        Repairs repairs = new Repairs(base, ours, theirs, entries, conflicts);
        ours.entries().forEach((id, mine) -> {
            Value.Struct yours = theirs.entries().get(id);
            if (yours == null) {
                repairs.onlyIn(Side.OURS, id, mine);
            } else if (mine.equals(yours)) {
                entries.put(id, mine);
            } else {
                repairs.blended(id, entry(id, mine, yours));
            }
        });
        theirs.entries().forEach((id, yours) -> {
            if (!ours.entries().containsKey(id)) {
                repairs.onlyIn(Side.THEIRS, id, yours);
            }
        });
        repairs.run(head);
        SceneTree merged = new SceneTree(head, Contents.preorder(entries, siblings()));
        carryOver();
        List<String> said = new ArrayList<>();
        notes.forEach((id, texts) -> texts.forEach(text -> said.add(merged.path(id) + ": " + text)));
        return new Result(dictionary.declaring(merged.withConflicts(conflicts)), said);
    }

    private Value.Struct head() {
        UnaryOperator<Value.Struct> rest = head -> head.without(SceneTree.TYPES).without(Unresolved.KEY);
        ValueMerge merge = new ValueMerge(dictionary.schema, null, Side.OURS);
        Value.Struct head = merge.whole(
                base == null ? ValueMerge.UNKNOWN : rest.apply(base.head()),
                rest.apply(ours.head()),
                rest.apply(theirs.head()));
        conflicts.addAll(merge.conflicts);
        return head;
    }

    private Value.Struct entry(String id, Value.Struct mine, Value.Struct yours) {
        ValueMerge merge = new ValueMerge(dictionary.schema, id, Side.OURS);
        // Two entities that were added under one id may be unrelated, so they are never blended.
        Value old = base == null ? null : base.entries().get(id);
        Value.Struct entry = merge.whole(old == null ? ValueMerge.UNKNOWN : old, mine, yours);
        if (base != null && old == null) {
            note(
                    id,
                    "both sides added the id " + id + "; to keep both entities, change it on one side and merge again");
        }
        conflicts.addAll(merge.conflicts);
        merge.notes.forEach(text -> note(id, text));
        return entry;
    }

    private Map<@Nullable String, List<String>> siblings() {
        Map<@Nullable String, List<String>> old = base == null ? new HashMap<>() : base.children();
        Map<@Nullable String, List<String>> mine = ours.children();
        Map<@Nullable String, List<String>> yours = theirs.children();
        Map<@Nullable String, List<String>> children = new SceneTree(SceneTree.NOTHING, entries).children();
        children.replaceAll((parent, members) -> {
            List<String> was = old.getOrDefault(parent, List.of());
            List<String> one = mine.getOrDefault(parent, List.of());
            List<String> other = yours.getOrDefault(parent, List.of());
            if (members.size() == 1 || (members.equals(one) && was.equals(other))) {
                return members;
            }
            Set<String> kept = new HashSet<>(members);
            List<String> order = Order.merge(was, one, other, kept::contains);
            if (!was.equals(one) && !was.equals(other)) {
                noteOrder(parent, order, Order.merge(was, other, one, kept::contains));
            }
            // An id such as a/b can be an entry on one side, and part of the instance a on the other.
            return order.size() == members.size()
                    ? order
                    : Stream.concat(order.stream(), members.stream()).distinct().toList();
        });
        return children;
    }

    /** Lists only the stretch in which the two outcomes differ. */
    private void noteOrder(@Nullable String parent, List<String> mine, List<String> yours) {
        int[] differing = IntStream.range(0, mine.size())
                .filter(i -> !mine.get(i).equals(yours.get(i)))
                .toArray();
        if (differing.length > 0) {
            Function<List<String>, Value> stretch =
                    order -> Value.items(order.subList(differing[0], differing[differing.length - 1] + 1).stream()
                            .map(Value::of)
                            .toList());
            conflicts.add(Conflict.of(
                    Conflict.ORDER, parent, FieldPath.root(), null, stretch.apply(mine), stretch.apply(yours)));
        }
    }

    /** A conflict that was committed stays until either side settles it. */
    private void carryOver() {
        Set<Conflict> old = new HashSet<>(base == null ? List.of() : base.conflicts());
        Set<Conflict> open = new LinkedHashSet<>(ours.conflicts());
        Set<Conflict> yours = new LinkedHashSet<>(theirs.conflicts());
        open.removeIf(conflict -> old.contains(conflict) && !yours.contains(conflict));
        yours.removeAll(old);
        open.addAll(yours);
        conflicts.forEach(open::remove);
        conflicts.addAll(open);
    }
}
