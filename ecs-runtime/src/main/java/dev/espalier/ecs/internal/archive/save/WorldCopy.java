package dev.espalier.ecs.internal.archive.save;

import dev.espalier.ecs.internal.access.ComponentCarrier;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.HandleIndex;
import dev.espalier.ecs.internal.archive.model.ReferenceLinks;
import dev.espalier.ecs.internal.archive.model.RelationPairData;
import dev.espalier.ecs.internal.archive.model.TypeReplacements;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.pack.PackWriter;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.archive.scene.SceneWriter;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloaded;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.relations.PairDataMigrator;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable snapshot of a world. Taking it is the only part of a save that needs the world's thread. */
public final class WorldCopy {
    private static final Comparator<PoolCopy> BY_NAME = Comparator.<PoolCopy, String>comparing(
                    pool -> pool.type().name())
            .thenComparing(PoolCopy::globalName, Comparator.nullsFirst(Comparator.naturalOrder()));

    /**
     * An encoded archive.
     *
     * @param outside the live entities that saved ones refer to and that were left out
     * @param warnings what was not saved, in words
     */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    public record Saved(byte[] bytes, int entities, List<Long> outside, List<String> warnings) {}

    private final SaveScope scope;
    private final Schema schema;
    private final boolean game;
    private final List<String> lost;
    private final long[] handles;

    /** By row; empty where all are roots. */
    private final long[] parents;

    private final @Nullable String[] names;

    /** By row; empty where no entity was loaded. */
    private final @Nullable EntityOrigin[] origins;

    private final List<EntityOrigin.Load> loads;
    private final SlotTable slots;
    private final List<PoolCopy> copied = new ArrayList<>();
    private final List<PoolCopy> globals = new ArrayList<>();
    private final Value.Struct extras;

    /** On the world's thread. */
    public WorldCopy(WorldAccess world, SaveScope scope) {
        this.scope = scope;
        PairDataMigrator.catchUp(world);
        handles = scope.handles(world);
        Map<String, Map<Long, ComponentCarrier.Carried>> unloaded = unloaded(world, handles);
        // The pools' classes are known to the registry from here on.
        var unused = world.schema();
        game = world instanceof LocalWorld && RegistryInternals.servesGame(world.registry());
        EntityAccess entities = world.entities();
        HierarchyAccess tree = world.tree();
        loads = List.copyOf(entities.loads());
        slots = entities.slots();
        parents = new long[tree.childCount(HandleBits.NONE) == entities.count() ? 0 : handles.length];
        names = new String[handles.length];
        origins = new EntityOrigin[loads.isEmpty() ? 0 : handles.length];
        copyRows(entities, tree);
        long[] chosen = isWhole() ? null : HandleIndex.bySlot(handles);
        List<PoolAccess> pools = saved(
                world.savedPools(),
                pool -> pool.size() > 0 || unloaded.containsKey(pool.type().name()));
        List<PoolAccess> set = saved(isWhole() ? world.globals() : List.of(), global -> true);
        ComponentEncoder encoder = new ComponentEncoder(
                world,
                pools,
                set,
                handles,
                isWhole(),
                unloaded.values().stream()
                        .flatMap(held -> held.entrySet().stream())
                        .filter(held -> scope.takes(held.getValue().type()))
                        .toList());
        for (PoolAccess pool : pools) {
            Map<Long, ComponentCarrier.Carried> held = unloaded.get(pool.type().name());
            copied.add(
                    held != null
                            ? PoolCopy.withUnloaded(encoder, pool, chosen, held)
                            : PoolCopy.of(world, encoder, pool, chosen));
        }
        set.forEach(global -> globals.add(PoolCopy.ofGlobal(encoder, global)));
        for (PoolCopy table : encoder.finish()) {
            (table.isGlobal() ? globals : copied).add(table);
            world.registry().type(Object.class);
        }
        lost = encoder.warnings();
        // Only now has the registry seen every subclass.
        schema = world.schema();
        copied.removeIf(pool -> pool.slots().length == 0);
        copied.sort(BY_NAME);
        globals.sort(BY_NAME);
        extras = isWhole() ? world.fileExtras() : Value.struct().build();
    }

    /** Returns the pools to save, in file order. The shared objects are collected again. */
    private List<PoolAccess> saved(List<PoolAccess> pools, Predicate<PoolAccess> holdsAny) {
        return pools.stream()
                .filter(pool -> holdsAny.test(pool) && scope.takes(pool.type()) && !SharedObjects.is(pool.type()))
                .sorted(Comparator.<PoolAccess, String>comparing(
                                pool -> pool.type().name())
                        .thenComparing(PoolAccess::globalName, Comparator.nullsFirst(Comparator.naturalOrder())))
                .toList();
    }

    private void copyRows(EntityAccess entities, HierarchyAccess tree) {
        for (int row = 0; row < handles.length; row++) {
            String name = tree.name(handles[row]);
            // Even storing a null costs a write barrier.
            if (name != null) {
                names[row] = name;
            }
        }
        for (int row = 0; row < parents.length; row++) {
            parents[row] = tree.parent(handles[row]);
        }
        for (int row = 0; row < origins.length; row++) {
            origins[row] = entities.origin(handles[row]);
        }
    }

    /** The components that the unloaded ones among these entities hold, by the name of their type. */
    private static Map<String, Map<Long, ComponentCarrier.Carried>> unloaded(WorldAccess world, long[] entities) {
        Map<String, Map<Long, ComponentCarrier.Carried>> byType = new HashMap<>();
        for (PoolAccess marks : world.pools()) {
            if (marks.size() > 0 && marks.javaType() == EntityUnloaded.class) {
                Arrays.stream(entities).filter(marks::has).forEach(entity -> {
                    for (ComponentCarrier.Carried old : ((ComponentCarrier) marks.raw(entity)).carried()) {
                        ComponentCarrier.Carried held = EntityUnloader.current(world, entity, old);
                        byType.computeIfAbsent(held.type().name(), name -> new LinkedHashMap<>())
                                .put(entity, held);
                    }
                });
            }
        }
        return byType;
    }

    private boolean isWhole() {
        return scope.entities() == null;
    }

    /**
     * On any thread, any number of times.
     *
     * @param format {@code pack} or {@code scene}
     * @param target where the bytes will be stored, if that is known
     */
    public Saved encode(String format, @Nullable URI target) {
        return encode(format, target, PrefabForm.LINKED);
    }

    /** As {@link #encode(String, URI)}, with a choice of how prefab instances are stored. */
    public Saved encode(String format, @Nullable URI target, PrefabForm form) {
        // With only some types, an instance would seem to have removed all the others.
        boolean flat = form == PrefabForm.FLATTENED || scope.types() != null;
        List<PoolCopy> pools = copied.stream()
                .filter(pool -> !flat
                        || !Set.of(TypeNames.PREFAB_INSTANCE, TypeNames.PREFAB_PART)
                                .contains(pool.type().name()))
                .toList();
        boolean pack = format.equals(PackFormat.NAME);
        HandleIndex index = new HandleIndex(handles);
        ArchiveRows rows = new ArchiveRows(
                parents.length == 0 ? new int[handles.length] : index.links(parents),
                names,
                origins.length == 0 ? new EntityOrigin[handles.length] : origins,
                usedLoads(),
                handles,
                isWhole() ? slots : null);
        List<TypeDef> used = Stream.concat(pools.stream(), globals.stream())
                .map(PoolCopy::type)
                .toList();
        Schema known = used.contains(SharedObjects.TYPE)
                ? Schema.of(
                        Stream.concat(schema.types().stream(), used.stream()).toList())
                : schema;
        SaveLinker linker = new SaveLinker(
                known, rows, index, slots, new SaveLinker.Rules(scope.keepOutside(), pack, isWhole(), game));
        List<ComponentTable> poolTables = pools.stream().map(linker::pool).toList();
        List<ComponentTable> globalTables = globals.stream().map(linker::global).toList();
        UsedSubtypes subtypes = linker.subtypes();
        List<TypeDef> declared = subtypes.reachable(Stream.of(used.stream(), pairTypes(pools), unusedTypes())
                .flatMap(types -> types)
                .toList());
        Archive archive = TypeReplacements.apply(new Archive(
                Schema.of(declared),
                rows,
                new ReferenceLinks(linker.kept(), null),
                poolTables.stream().map(subtypes::narrow).toList(),
                globalTables.stream().map(subtypes::narrow).toList(),
                extras.without(ArchiveTypes.UNUSED),
                linker.hasObjects()));

        Set<String> warnings = new LinkedHashSet<>(linker.warnings());
        warnings.addAll(lost);
        if (flat) {
            missingPrefabs()
                    .forEach(path -> warnings.add("the prefab " + path
                            + " is not whole, so its instances are saved without what is missing"));
        }
        byte[] bytes =
                pack ? PackWriter.write(archive, target) : SceneWriter.write(archive, target, form, warnings::add);
        new SaveLimitCheck(warnings::add).check(archive, pack, bytes.length);
        return new Saved(bytes, handles.length, linker.outside(), List.copyOf(warnings));
    }

    private Stream<String> missingPrefabs() {
        Map<String, PrefabLink.Base> bases = new HashMap<>();
        return copied.stream()
                .filter(pool -> pool.type().name().equals(TypeNames.PREFAB_INSTANCE))
                .flatMap(pool -> IntStream.range(0, pool.slots().length).mapToObj(pool::value))
                .flatMap(value -> Stream.ofNullable(PrefabLink.of(value, bases)))
                .filter(link -> link.template().incomplete())
                .map(PrefabLink::path);
    }

    private List<EntityOrigin.Load> usedLoads() {
        if (isWhole()) {
            return loads;
        }
        Set<EntityOrigin.Load> used = Arrays.stream(origins)
                .filter(Objects::nonNull)
                .map(EntityOrigin::load)
                .collect(Collectors.toSet());
        return loads.stream().filter(used::contains).toList();
    }

    private Stream<TypeDef> pairTypes(List<PoolCopy> pools) {
        return RelationPairData.types(
                pools.stream()
                        .filter(pool -> pool.type().name().equals(TypeNames.RELATION_PAIRS))
                        .flatMap(pool -> IntStream.range(0, pool.slots().length).mapToObj(pool::value)),
                schema)
                .stream();
    }

    private Stream<TypeDef> unusedTypes() {
        return scope.types() == null && extras.get(ArchiveTypes.UNUSED) instanceof Value.Items list
                ? list.items().stream().flatMap(name -> Stream.ofNullable(schema.find(name.asText())))
                : Stream.empty();
    }
}
