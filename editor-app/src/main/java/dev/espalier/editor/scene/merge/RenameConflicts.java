package dev.espalier.editor.scene.merge;

import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fields that the sides renamed in two ways. Such a field keeps our name, and its type gets a conflict. */
final class RenameConflicts {

    final List<MergeConflict> conflicts = new ArrayList<>();

    private final List<TypeDef> written = new ArrayList<>();
    private final List<TypeDef> read = new ArrayList<>();

    /** {@code inferred} is {@code merged} with the former names of {@link InferredRenames}. */
    RenameConflicts(Schema merged, Schema inferred, SceneTree ours, SceneTree theirs) {
        Schema mine = MergeSchema.declaredBy(ours.head());
        Schema yours = MergeSchema.declaredBy(theirs.head());
        for (TypeDef type : inferred.types()) {
            TypeDef plain = Objects.requireNonNull(merged.find(type.name()));
            Map<String, String> toOurs = clashes(type, mine.find(type.name()), yours.find(type.name()));
            if (toOurs.isEmpty()) {
                written.add(plain);
                read.add(type);
                continue;
            }
            Map<String, String> toTheirs = new HashMap<>();
            toOurs.forEach((their, our) -> toTheirs.put(our, their));
            TypeDef kept = TypeDef.of(type.name(), plain.toValue().with("fields", joined(plain, toOurs)));
            written.add(kept);
            read.add(TypeDef.of(type.name(), type.toValue().with("fields", joined(type, toOurs))));
            conflicts.add(MergeConflict.of(
                    MergeConflict.VALUE,
                    null,
                    FieldPath.root().key(SceneTree.TYPES).key(type.name()).key("fields"),
                    null,
                    kept.toValue().get("fields"),
                    joined(plain, toTheirs)));
        }
    }

    /** Maps their new name for a field to ours. */
    private static Map<String, String> clashes(TypeDef merged, @Nullable TypeDef ours, @Nullable TypeDef theirs) {
        Map<String, String> found = new HashMap<>();
        for (FieldDef one : ours == null || theirs == null ? List.<FieldDef>of() : merged.fields()) {
            if (theirs != null && ours != null && theirs.field(one.name()) == null) {
                merged.fields().stream()
                        .filter(other -> ours.field(other.name()) == null
                                && !Collections.disjoint(one.formerNames(), other.formerNames()))
                        .forEach(other -> found.put(other.name(), one.name()));
            }
        }
        return found;
    }

    /** The fields without the losing ones, whose names become former names. */
    private static Value joined(TypeDef type, Map<String, String> givesWay) {
        List<Value> fields = new ArrayList<>();
        for (Value stored : type.toValue().get("fields").asList()) {
            Value.Struct field = stored.asStruct();
            String name = field.get("name").asText();
            for (Map.Entry<String, String> rename : givesWay.entrySet()) {
                field = rename.getValue().equals(name) ? InferredRenames.withFormerName(field, rename.getKey()) : field;
            }
            if (!givesWay.containsKey(name)) {
                fields.add(field);
            }
        }
        return Value.items(fields);
    }

    /** The types for the merged file. */
    Schema written() {
        return Schema.of(written);
    }

    /** The types by which the three versions are read. */
    Schema read() {
        return Schema.of(read);
    }
}
