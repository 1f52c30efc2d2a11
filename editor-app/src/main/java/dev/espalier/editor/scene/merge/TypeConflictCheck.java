package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.reflect.internal.migration.UnknownName;
import dev.espalier.reflect.internal.migration.UnknownNameChoice;
import dev.espalier.reflect.internal.migration.ValueNameUpdater;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists each edit that fitted its own side's types, and does not fit the merged ones. */
final class TypeConflictCheck {

    private final MergeDraft draft;
    private final Schema merged;
    private final Map<MergeSide, Schema> own = new EnumMap<>(MergeSide.class);
    private final Map<List<Object>, Optional<String>> raised = new HashMap<>();

    private TypeConflictCheck(MergeDraft draft, Schema merged) {
        this.draft = draft;
        this.merged = merged;
        for (MergeSide side : MergeSide.values()) {
            own.put(
                    side,
                    SceneContents.merged(MergeSchema.declaredBy(draft.tree(side).head()), MergeSchema.STANDARD));
        }
    }

    static void run(MergeDraft draft, Schema merged) {
        TypeConflictCheck check = new TypeConflictCheck(draft, merged);
        if (!Objects.equals(check.own.get(MergeSide.OURS), check.own.get(MergeSide.THEIRS))) {
            draft.edits().forEach(check::check);
        }
    }

    private void check(SideEdit edit) {
        String key = edit.component();
        TypeDef type = key == null || edit.isRemoval() ? null : merged.find(EntityContents.typeOf(key));
        Value value = ValueTrees.at(draft.merged(edit.entity()), edit.path());
        if (type == null || value == null) {
            return;
        }
        Schema types = Objects.requireNonNull(own.get(edit.side()));
        Optional<String> newer = raised.computeIfAbsent(
                List.of(edit.side(), type), first -> Optional.ofNullable(raisedVersion(types, merged, type)));
        if (newer.isPresent()) {
            draft.reject(edit, newer.get());
            return;
        }
        boolean whole = edit.field().isRoot();
        Map<FieldPath, String> faults = faults(merged, type, whole ? value : edit.asComponent());
        TypeDef before = faults.isEmpty() ? null : formerly(types, type);
        if (before != null) {
            faults.keySet().removeAll(faults(types, before, edit.asComponent()).keySet());
        }
        faults.forEach((place, reason) -> {
            if (!whole) {
                draft.reject(edit, reason);
            } else if (before != null && isUnsetField(edit, types, before, place)) {
                draft.set(edit.entity(), edit.path().then(place), withoutFaults(type, value, place));
            } else {
                reject(edit, type, value, place, reason);
            }
        });
    }

    private void reject(SideEdit edit, TypeDef type, Value value, FieldPath place, String reason) {
        FieldPath path = edit.path().then(place);
        Value old = ValueTrees.at(MergeDraft.holder(draft.base, edit.entity()), path);
        Value other = ValueTrees.at(MergeDraft.holder(draft.tree(edit.side().other()), edit.entity()), path);
        if (!Objects.equals(old, ValueTrees.at(edit.value(), place))) {
            draft.reject(edit, path, other != null ? other : withoutFaults(type, value, place), reason);
        }
    }

    /** Whether a field that is gone holds only the default that a save wrote out in a new component. */
    private boolean isUnsetField(SideEdit edit, Schema types, TypeDef before, FieldPath place) {
        Value written = ValueTrees.at(edit.value(), place);
        if (place.isRoot()
                || ValueTrees.at(
                                MergeDraft.holder(draft.base, edit.entity()),
                                edit.path().then(place))
                        != null) {
            return false;
        }
        try {
            List<FieldDef> fields = types.placeOf(new Kind.Named(before.name()), edit.value(), place)
                    .fields();
            FieldDef field = fields.size() == place.steps().size() ? fields.get(fields.size() - 1) : null;
            return field != null
                    && types.conform(field.kind(), types.defaultOf(field)).equals(written);
        } catch (ValueException undeclared) {
            return false;
        }
    }

    /**
     * What is left of a place once the names that the types lack are dropped, and a mismatched value takes its default.
     */
    private @Nullable Value withoutFaults(TypeDef type, Value value, FieldPath place) {
        Value fitted = new ValueNameUpdater(merged, new ValueNameUpdater.Listener() {
                    @Override
                    public UnknownNameChoice unknown(FieldPath path, UnknownName unknown, List<String> options) {
                        return UnknownNameChoice.DROP;
                    }
                })
                .fit(type, value);
        if (fitted instanceof Value.Struct struct && !place.isRoot()) {
            fitted = faults(merged, type, struct).containsKey(place) ? SceneTree.with(struct, place, null) : struct;
            return ValueTrees.at(merged.conform(new Kind.Named(type.name()), fitted, misfit -> {}), place);
        }
        return null;
    }

    /** The description that older types have for a current type. */
    static @Nullable TypeDef formerly(Schema older, TypeDef type) {
        return Stream.concat(Stream.of(type.name()), type.formerNames().stream())
                .map(name -> older.find(SceneContents.keyIn(older, name)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Why only the game could bring a value of the older types up to date; null if nothing needs it. */
    static @Nullable String raisedVersion(Schema older, Schema newer, TypeDef type) {
        for (TypeDef now : ArchiveTypes.reachable(newer, List.of(type))) {
            TypeDef was = formerly(older, now);
            if (was != null && was.version() != now.version()) {
                return "migrated " + now.shortName() + " from version " + was.version() + " to " + now.version();
            }
        }
        return null;
    }

    /** The places of a component that its type lacks or refuses, each with the reason. A list is one place. */
    static Map<FieldPath, String> faults(Schema schema, TypeDef type, Value value) {
        Map<FieldPath, String> found = new LinkedHashMap<>();
        var unused = new ValueNameUpdater(schema, new ValueNameUpdater.Listener() {
                    @Override
                    public UnknownNameChoice unknown(FieldPath path, UnknownName unknown, List<String> options) {
                        found.putIfAbsent(SceneTree.keysOf(path), "removed or renamed " + unknown.key());
                        return UnknownNameChoice.KEEP;
                    }
                })
                .fit(type, value);
        schema.conform(
                new Kind.Named(type.name()),
                value,
                misfit -> found.putIfAbsent(
                        SceneTree.keysOf(misfit.path()), "changed its type (" + misfit.problem() + ")"));
        return found;
    }
}
