package dev.espalier.editor.scene.migrate;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.migration.TypeEvolution;
import dev.espalier.reflect.internal.migration.UnknownName;
import dev.espalier.reflect.internal.migration.UnknownNameChoice;
import dev.espalier.reflect.internal.migration.ValueNameUpdater;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.NameSuggestions;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the names in a world that a game's schema lacks, and turns what a user wants done with them into a patch. */
public final class UnknownNameMapper {
    /**
     * One unknown name.
     *
     * @param options the names that it could be mapped to
     */
    public record Found(UnknownName unknown, int uses, List<String> options, UnknownNameChoice choice) {
        /** The option that it looks like a misspelling of, if any. */
        public @Nullable String likely() {
            return NameSuggestions.nearest(
                    unknown.name().substring(unknown.name().lastIndexOf('.') + 1), options);
        }
    }

    /**
     * The outcome of the user's choices.
     *
     * @param losses what the patch would lose besides what was dropped
     * @param faults choices that cannot be carried out; the patch is of no use if there are any
     * @param prefabs those to change first, since the patch would override what their instances inherit
     * @param changesInstances whether the patch changes an override, or anything else in a prefab instance
     */
    public record Plan(
            List<Found> found,
            List<Edit> edits,
            List<String> losses,
            List<String> faults,
            List<String> prefabs,
            boolean changesInstances) {}

    private final WorldAccess world;
    private final Schema schema;
    private final Schema game;
    private final Function<UnknownName, UnknownNameChoice> choices;
    private final Map<UnknownName, Found> found = new LinkedHashMap<>();
    private final List<Edit> edits = new ArrayList<>();
    private final Set<String> losses = new TreeSet<>();
    private final Set<String> faults = new TreeSet<>();
    private final Set<List<Object>> filled = new HashSet<>();
    private final Map<String, PrefabLink.Base> bases = new HashMap<>();
    private boolean changesInstances;

    private UnknownNameMapper(WorldAccess world, Schema game, Function<UnknownName, UnknownNameChoice> choices) {
        this.world = world;
        this.schema = world.schema();
        this.game = game;
        this.choices = choices;
    }

    /** Reads a world that was loaded against the game's types, and changes nothing. */
    public static Plan plan(WorldAccess world, Schema game, Function<UnknownName, UnknownNameChoice> choices) {
        UnknownNameMapper mapping = new UnknownNameMapper(world, game, choices);
        List<String> prefabs = mapping.prefabsToChange();
        world.pools().forEach(mapping::pool);
        world.globals().forEach(mapping::pool);
        return new Plan(
                List.copyOf(mapping.found.values()),
                mapping.edits,
                List.copyOf(mapping.losses),
                List.copyOf(mapping.faults),
                prefabs,
                mapping.changesInstances);
    }

    private List<String> prefabsToChange() {
        Set<String> paths = new TreeSet<>();
        Set<String> seen = new HashSet<>();
        for (PoolAccess pool : world.pools()) {
            long first = pool.type().name().equals(TypeNames.PREFAB_INSTANCE) ? pool.next(0) : HandleBits.NONE;
            for (long entity = first; entity != HandleBits.NONE; entity = pool.next(HandleBits.index(entity) + 1)) {
                Value instance = pool.read(entity);
                PrefabLink link = PrefabLink.of(instance, bases);
                String path = instance.asStruct().get("path") instanceof Value.Text text ? text.value() : "";
                if (link != null
                        && seen.add(path)
                        && link.template().nodes().stream().anyMatch(this::wouldChange)) {
                    paths.add(path);
                }
            }
        }
        return List.copyOf(paths);
    }

    private boolean wouldChange(PrefabNode inherited) {
        List<UnknownName> names = new ArrayList<>();
        ValueNameUpdater fitter = new ValueNameUpdater(schema, new ValueNameUpdater.Listener() {
            @Override
            public UnknownNameChoice unknown(FieldPath path, UnknownName unknown, List<String> options) {
                names.add(unknown);
                return UnknownNameChoice.KEEP;
            }
        });
        inherited.components().forEach((name, value) -> {
            TypeDef type = schema.find(name);
            if (type != null && isKnown(type)) {
                var unused = fitter.fit(type, value);
            } else if (type != null) {
                names.add(new UnknownName(UnknownName.Sort.TYPE, "", schema.nameOf(type)));
            }
        });
        return names.stream().anyMatch(name -> !(choices.apply(name) instanceof UnknownNameChoice.Keep));
    }

    private boolean isKnown(TypeDef type) {
        return TypeEvolution.successorOf(type, game) != null
                || world.registry().schema().find(type.name()) != null;
    }

    private void pool(PoolAccess pool) {
        boolean known = pool.javaType() != null || isKnown(pool.type());
        List<String> types = known ? List.of() : knownTypes();
        for (long entity = pool.next(0); entity != HandleBits.NONE; ) {
            int before = edits.size();
            if (pool.type().name().equals(TypeNames.PREFAB_INSTANCE)) {
                mapHeld(pool, entity);
            } else if (!known) {
                retype(pool, entity, types);
            } else if (pool.javaType() == null || pool.extras(entity) != null) {
                refit(pool, entity);
            }
            changesInstances |= edits.size() > before && isOfInstance(entity);
            entity = entity == WorldAccess.GLOBALS ? HandleBits.NONE : pool.next(HandleBits.index(entity) + 1);
        }
    }

    private List<String> knownTypes() {
        return schema.types().stream()
                .filter(type -> !type.isHidden() && type.form() != TypeDef.Form.ASSET && isKnown(type))
                .map(schema::nameOf)
                .sorted()
                .toList();
    }

    private boolean isOfInstance(long entity) {
        return world.poolsOf(entity).stream()
                .anyMatch(pool -> PrefabLink.OWN_TYPES.contains(pool.type().name()));
    }

    private void mapHeld(PoolAccess pool, long entity) {
        PrefabLink link = PrefabLink.of(pool.read(entity), bases);
        List<PrefabOverride> held = link == null
                ? List.of()
                : link.held().stream()
                        .flatMap(change -> Stream.ofNullable(mapped(entity, change)))
                        .toList();
        if (link != null && !held.equals(link.held())) {
            edits.add(Edit.put(
                    WorldLookup.text(entity),
                    TypeNames.PREFAB_INSTANCE,
                    new PrefabLink(link.path(), link.prefab(), link.base(), held, link.links()).toValue()));
        }
    }

    /** Null for an override of something that is dropped. */
    private @Nullable PrefabOverride mapped(long entity, PrefabOverride change) {
        if (change.component().isEmpty()) {
            return change;
        }
        TypeDef stored =
                Objects.requireNonNullElse(schema.find(change.component()), TypeDef.untyped(change.component()));
        TypeDef type = isKnown(stored) ? TypeEvolution.successorOf(stored, schema) : null;
        if (type != null) {
            return HeldOverrideMapper.refitted(change, value -> fit(entity, type, value));
        }
        UnknownNameChoice choice = choose(new UnknownName(UnknownName.Sort.TYPE, "", stored.shortName()), knownTypes());
        if (choice instanceof UnknownNameChoice.MapTo to) {
            TypeDef target = WorldLookup.type(schema, to.name());
            return HeldOverrideMapper.refitted(
                    change.withComponent(target.name()), value -> fit(entity, target, value));
        }
        return choice instanceof UnknownNameChoice.Keep ? change : null;
    }

    private UnknownNameChoice choose(UnknownName unknown, List<String> options) {
        Found before = found.get(unknown);
        UnknownNameChoice choice = before != null ? before.choice() : choices.apply(unknown);
        found.put(unknown, new Found(unknown, before == null ? 1 : before.uses() + 1, options, choice));
        if (choice instanceof UnknownNameChoice.MapTo to
                && !options.contains(to.name())
                && !(unknown.sort() == UnknownName.Sort.TYPE
                        && schema.find(to.name()) != null
                        && game.find(to.name()) != null)) {
            faults.add("cannot map " + unknown.key() + " to " + to.name() + ", which the schema lacks"
                    + NameSuggestions.didYouMean(to.name(), options));
            return UnknownNameChoice.KEEP;
        }
        return choice;
    }

    private void refit(PoolAccess pool, long entity) {
        Value old = pool.read(entity);
        Value fitted = fit(entity, pool.type(), old);
        if (!old.equals(fitted)) {
            String component = WorldLookup.nameOf(schema, pool);
            edits.add(
                    fitted == null ? Edit.remove(WorldLookup.text(entity), component) : put(entity, component, fitted));
        }
    }

    private void retype(PoolAccess pool, long entity, List<String> options) {
        UnknownName unknown = new UnknownName(UnknownName.Sort.TYPE, "", schema.nameOf(pool.type()));
        UnknownNameChoice choice = choose(unknown, options);
        if (choice instanceof UnknownNameChoice.Keep) {
            return;
        }
        edits.add(Edit.remove(WorldLookup.text(entity), WorldLookup.nameOf(schema, pool)));
        if (choice instanceof UnknownNameChoice.MapTo to) {
            TypeDef target = WorldLookup.type(schema, to.name());
            String component = schema.nameOf(target) + (pool.globalName() == null ? "" : "#" + pool.globalName());
            boolean taken = world.poolsOf(entity).stream()
                    .anyMatch(other -> WorldLookup.nameOf(schema, other).equals(component));
            if (taken || !filled.add(List.of(entity, component))) {
                faults.add("cannot map " + unknown.key() + " to " + to.name() + ": "
                        + WorldLookup.describe(world.tree(), entity) + " has both");
            }
            Value fitted = fit(entity, target, pool.read(entity));
            if (fitted != null) {
                edits.add(put(entity, component, fitted));
            }
        }
    }

    private @Nullable Value fit(long entity, TypeDef type, Value value) {
        ValueNameUpdater.Listener listener = new ValueNameUpdater.Listener() {
            @Override
            public UnknownNameChoice unknown(FieldPath path, UnknownName unknown, List<String> options) {
                return choose(unknown, options);
            }

            @Override
            public void loses(FieldPath path, String what) {
                // To replace an inherited value is what an override is for.
                if (!isOfInstance(entity)) {
                    losses.add(loss(type, path, what));
                }
            }
        };
        return new ValueNameUpdater(schema, listener).fit(type, value);
    }

    /** The same text for every item of a list. */
    static String loss(TypeDef type, FieldPath path, String what) {
        return ValueTrees.place(type.shortName(), path).replaceAll("\\[\\d+]", "[]") + " loses " + what;
    }

    /** The names that the user has yet to decide on stay in the component. */
    private static Edit put(long entity, String component, Value value) {
        return Edit.fromValue(
                Edit.put(WorldLookup.text(entity), component, value).toValue().with("lenient", Value.of(true)));
    }
}
