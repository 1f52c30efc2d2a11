package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.reflect.internal.migration.RenameCheck;
import dev.espalier.reflect.internal.migration.TypeEvolution;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the field that an override means in a prefab that was saved before or after that field was renamed. */
final class OverrideFieldResolver {
    private final Schema scene;
    private final ComponentNormalizer currentTypes;

    /** @param currentTypes the game's types, and then the prefab's and the scene's */
    OverrideFieldResolver(Schema scene, ComponentNormalizer currentTypes) {
        this.scene = scene;
        this.currentTypes = currentTypes;
    }

    /** The path with the names that the prefab's own value has. */
    FieldPath resolve(PrefabOverride change, Value inherited) {
        List<FieldPath.Step> steps = new ArrayList<>(change.path().steps());
        Kind kind = new Kind.Named(currentTypes.fullName(change.component()));
        Value at = inherited;
        for (int i = 0;
                i < steps.size() && at instanceof Value.Struct struct && steps.get(i) instanceof FieldPath.Key key;
                i++) {
            Kind bare = currentTypes.schema().bare(kind);
            TypeDef owner =
                    bare instanceof Kind.Named named ? currentTypes.schema().find(named.type()) : null;
            if (owner != null && struct.get(ValueTrees.TYPE) instanceof Value.Text option) {
                owner = currentTypes.schema().caseOf(owner, option.value());
            }
            FieldDef field = owner == null ? null : owner.fieldKnownAs(key.name());
            String name = field == null
                    ? key.name()
                    : Stream.concat(Stream.of(field.name()), field.formerNames().stream())
                            .filter(struct::has)
                            .findFirst()
                            .orElse(key.name());
            steps.set(i, new FieldPath.Key(name));
            kind = field != null ? field.kind() : bare instanceof Kind.MapOf map ? map.value() : Kind.Scalar.ANY;
            at = struct.get(name);
        }
        return new FieldPath(steps);
    }

    /** Reports an override of a field that the prefab lacks, if that field seems to have been renamed. */
    void checkRename(PrefabOverride change, Consumer<ValueException> renames) {
        TypeDef current = currentTypes.find(change.component());
        Value alone = change.value();
        for (int i = change.path().steps().size() - 1; i >= 0; i--) {
            if (!(change.path().steps().get(i) instanceof FieldPath.Key key)) {
                return;
            }
            alone = Value.struct().put(key.name(), alone).build();
        }
        if (current != null) {
            TypeDef stored = Objects.requireNonNullElseGet(
                    new ComponentNormalizer(scene).find(change.component()), () -> TypeDef.untyped(current.name()));
            var unused = new RenameCheck(
                            currentTypes.schema(), TypeEvolution.all(stored, current, scene, currentTypes.schema()))
                    .apply(alone, renames);
        }
    }
}
