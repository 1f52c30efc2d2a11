package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.archive.model.UnresolvedConflicts;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One item of a file's {@code conflicts}, which docs/reference/file-formats.md describes. */
public record MergeConflict(Value.Struct stored) {
    static final String VALUE = "value";
    static final String CELLS = "cells";
    static final String ORDER = "order";
    static final String CYCLE = "cycle";
    static final String DELETE = "delete";
    static final String REFERENCE = "reference";
    static final String PRESENCE = "presence";
    static final String DEPENDENCY = "dependency";
    static final String UNPACK = "unpack";

    /** The key of the ids that are deleted if a deletion is picked. */
    static final String ENTITIES = "entities";

    /** The start of a path, up to what is overridden in a part. The part's id may be quoted. */
    private static final Pattern OVERRIDE =
            Pattern.compile("^overrides(?:\\.([^.\\[ ]+)|\\[\"([^\"]*)\"])(?:\\.fields(?=[.\\[]))?[. ]?");

    /** Returns the conflicts that a file's head lists. */
    public static List<MergeConflict> in(Value.Struct head) {
        return UnresolvedConflicts.in(head).stream()
                .map(it -> new MergeConflict(
                        it instanceof Value.Struct struct
                                ? struct
                                : Value.struct().put("kind", it).build()))
                .toList();
    }

    /** A side is null where it has nothing. */
    static MergeConflict of(
            String kind,
            @Nullable String entity,
            FieldPath path,
            @Nullable Value base,
            @Nullable Value ours,
            @Nullable Value theirs) {
        Value.Struct.Builder out = Value.struct().put("kind", kind);
        SceneTree.putUnlessAbsent(out, "entity", entity == null ? null : Value.of(entity));
        SceneTree.putUnlessAbsent(out, "path", path.isRoot() ? null : Value.of(path.toString()));
        SceneTree.putUnlessAbsent(out, "base", base == null || ContestedBase.holdsUnknown(base) ? null : base);
        SceneTree.putUnlessAbsent(out, MergeSide.OURS.key(), ours);
        SceneTree.putUnlessAbsent(out, MergeSide.THEIRS.key(), theirs);
        return new MergeConflict(out.build());
    }

    MergeConflict with(String key, Value value) {
        return new MergeConflict(stored.with(key, value));
    }

    public String kind() {
        return Objects.requireNonNullElse(SceneTree.text(stored, "kind"), "");
    }

    /** The entity's id; null for a part of the file itself, or for the order of the roots. */
    public @Nullable String entity() {
        return SceneTree.text(stored, "entity");
    }

    FieldPath path() {
        return FieldPath.parse(Objects.requireNonNullElse(SceneTree.text(stored, "path"), ""));
    }

    @Nullable
    Value side(MergeSide side) {
        return stored.fields().get(side.key());
    }

    /** The place of the conflict, in the form in which a comparison gives its places. */
    public SceneDifference asDifference() {
        Value.Struct.Builder details = Value.struct();
        SceneTree.putUnlessAbsent(details, CELLS, kind().equals(CELLS) ? side(MergeSide.OURS) : null);
        return new SceneDifference(kind(), entity(), "", what(), details.build());
    }

    /** Describes the subject. An override is named as a comparison names it: {@code [sword] Damage.amount}. */
    public String what() {
        return OVERRIDE.matcher(UnresolvedConflicts.what(stored)).replaceFirst("[$1$2] ");
    }

    /** Describes the result of picking a side, for display. {@code names} turns an id into a name path. */
    public String shown(MergeSide side, UnaryOperator<String> names) {
        Value value = side(side);
        String path = Objects.requireNonNullElse(SceneTree.text(stored, "path"), "");
        if (Set.of(DELETE, REFERENCE, PRESENCE).contains(kind())) {
            return (path.isEmpty() ? value == null : value != null) ? "delete" : "keep";
        }
        if (kind().equals(UNPACK)) {
            return value == null ? "unpack" : "keep the instance";
        }
        if (kind().equals(CYCLE) && value instanceof Value.Struct parents) {
            return parents.fields().entrySet().stream()
                    .map(it -> names.apply(it.getKey()) + " under " + entity(it.getValue(), names))
                    .collect(Collectors.joining(", "));
        }
        if (kind().equals(CELLS) && value instanceof Value.Struct runs) {
            return runs.fields().entrySet().stream()
                    .map(run -> SceneTree.text(runs, run.getKey()) + " at " + run.getKey())
                    .collect(Collectors.joining("; "));
        }
        if (kind().equals(ORDER) && value instanceof Value.Items ids) {
            return ids.items().stream().map(id -> entity(id, names)).collect(Collectors.joining(", "));
        }
        if (path.equals(SceneTree.PARENT) || value instanceof Value.Ref) {
            return entity(value, names);
        }
        return value == null
                ? "(absent)"
                : value.isNull() && OverrideFolding.marksRemoval(path)
                        ? "(removed)"
                        : ValueTrees.mapRefs(value, ref -> Value.of(names.apply(ref.target())))
                                .toString();
    }

    private static String entity(@Nullable Value id, UnaryOperator<String> names) {
        return id instanceof Value.Text text
                ? names.apply(text.value())
                : id instanceof Value.Ref ref ? names.apply(ref.target()) : "/";
    }
}
