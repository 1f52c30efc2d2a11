package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.RelationPairData;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.migration.TypeEvolution;
import dev.espalier.reflect.internal.migration.ValueUpgrade;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Brings the components of one file, or of one template, up to the game's types. A type that the game lacks stays as it
 * is, apart from its parts. Each method throws {@link ValueException} if a migration cannot run, or fails.
 * Not thread-safe.
 */
public final class ComponentUpgrader {
    /** Ignores a likely rename, which the load of the entities themselves reports. */
    public static final Consumer<ValueException> KEEP_RENAMES = rename -> {};

    public static final Consumer<ValueException> REFUSE_RENAMES = rename -> {
        throw rename;
    };

    private final Schema saved;
    private final ComponentNormalizer today;
    private final Registry registry;
    private final Map<String, ValueUpgrade> byName = new HashMap<>();

    public ComponentUpgrader(Schema saved, Schema game, Registry registry) {
        this.saved = saved;
        this.today = new ComponentNormalizer(game).or(saved);
        this.registry = registry;
    }

    Schema saved() {
        return saved;
    }

    ComponentNormalizer today() {
        return today;
    }

    /** Whether any of the saved types has a migration to run. */
    public boolean migrates() {
        return saved.types().stream().anyMatch(type -> new TypeEvolution(type, current(type)).needsTheGame());
    }

    /** Throws unless every migration can run. */
    public void requireMigrations() {
        saved.types().forEach(this::of);
    }

    /** Whether this component may have a migration to run. */
    boolean migrates(String type) {
        return today.fullName(type).equals(TypeNames.RELATION_PAIRS)
                ? migrates()
                : of(stored(type)).migrates();
    }

    /** The current versions of the saved types. */
    public Schema types() {
        return Schema.of(ArchiveTypes.reachable(
                today.schema(), saved.types().stream().map(this::current).toList()));
    }

    /** The name under which {@link #types} has a saved type. */
    public String nameOf(String type) {
        return saved.find(type) == null ? type : current(stored(type)).name();
    }

    TypeDef stored(String type) {
        return Objects.requireNonNullElseGet(new ComponentNormalizer(saved).find(type), () -> TypeDef.untyped(type));
    }

    private TypeDef current(TypeDef stored) {
        TypeDef found = today.find(stored.name());
        return found == null || found.form() == TypeDef.Form.UNTYPED ? stored : found;
    }

    private ValueUpgrade of(TypeDef stored) {
        return byName.computeIfAbsent(
                stored.name(), first -> new ValueUpgrade(stored, current(stored), saved, today.schema(), registry));
    }

    public Value apply(String type, Value component, Consumer<ValueException> renames) {
        return today.fullName(type).equals(TypeNames.RELATION_PAIRS)
                ? RelationPairData.map(
                        component, saved, (stored, data) -> of(stored).apply(data, renames))
                : of(stored(type)).apply(component, renames);
    }

    /** The template itself if nothing in it changes. */
    public PrefabTemplate apply(PrefabTemplate template, Consumer<ValueException> renames) {
        // A prefab in the world has no types of its own.
        boolean retyped = migrates() && !template.types().types().isEmpty();
        List<PrefabNode> nodes = new ArrayList<>();
        for (PrefabNode node : template.nodes()) {
            Map<String, Value> components = new HashMap<>();
            node.components()
                    .forEach((type, value) -> components.put(
                            retyped ? nameOf(type) : type, ValueTrees.under(type, () -> apply(type, value, renames))));
            nodes.add(node.with(components));
        }
        return !retyped && nodes.equals(template.nodes())
                ? template
                : template.with(nodes, retyped ? types() : template.types());
    }
}
