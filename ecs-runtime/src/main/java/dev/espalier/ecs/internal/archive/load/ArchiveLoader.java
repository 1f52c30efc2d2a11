package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.bodies.BodyTransaction;
import dev.espalier.ecs.internal.archive.baseline.WorldBaselines;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.model.UnresolvedConflicts;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.feature.relations.PairDataMigrator;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.io.HeapSpace;
import dev.espalier.reflect.internal.migration.RenameCheck;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * Loads a parsed archive in stages: match its types, allocate its entities, build every component with its references
 * relinked, and only then arrange the hierarchy and store. A failure at any stage leaves the world as it was.
 */
public final class ArchiveLoader {
    private static final int BYTES_PER_SLOT = 64;
    private static final int BYTES_PER_FIELD = 40;

    private final WorldAccess world;
    private final ParsedArchive parsed;
    private final Archive archive;
    private final LoadPlan plan;
    private final ProblemCollector problems;
    private final TypeMatcher matcher;
    private final EntityAllocation allocation;
    private final SceneColumnCache columnCache;
    private final NestedUpgrades nested;
    private final SharedObjectLoader shared;
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private boolean storable = true;

    private record Match(ComponentTable table, TypeDef type) {}

    private ArchiveLoader(
            WorldAccess world,
            ParsedArchive parsed,
            SceneColumnCache columnCache,
            LoadPlan plan,
            ProblemCollector problems) {
        this.columnCache = columnCache;
        this.world = world;
        this.parsed = parsed;
        this.archive = parsed.archive();
        this.plan = plan;
        this.problems = problems;
        this.matcher = new TypeMatcher(world, archive, bySchema(), plan.drift());
        this.allocation = new EntityAllocation(world, archive, plan);
        this.nested = new NestedUpgrades(world, parsed, plan);
        this.shared = new SharedObjectLoader(world, parsed, allocation.targets, unpacks(), problems);
    }

    /** On the world's thread. */
    public static LoadedEntities load(
            WorldAccess world, ParsedArchive given, LoadPlan plan, ProblemCollector problems) {
        return load(world, given, new SceneColumnCache(given.archive()), plan, problems);
    }

    /** Loads with a column cache that may have been prepared on another thread. */
    public static LoadedEntities load(
            WorldAccess world,
            ParsedArchive given,
            SceneColumnCache columnCache,
            LoadPlan plan,
            ProblemCollector problems) {
        ParsedArchive parsed = ForeignWorldFilter.apply(world, given, plan.drift(), problems);
        ArchiveLoader loader = new ArchiveLoader(world, parsed, columnCache, plan, problems);
        loader.check();
        if (plan.strictness() == LoadPlan.Strictness.STRICT
                || (plan.strictness() == LoadPlan.Strictness.LENIENT
                        && RegistryInternals.servesGame(world.registry()))) {
            problems.refuseGaps();
            PrefabPlaceholderCheck.refusePlaceholders(given.archive(), problems);
        }
        UnresolvedConflicts.report(given, problems);
        try {
            BodyTransaction.run(world, bodies -> loader.attempt());
        } catch (OutOfMemoryError e) {
            throw problems.outOfMemory(e);
        }
        int count = parsed.archive().rows().count();
        long[] handles = Arrays.copyOfRange(loader.allocation.targets, 1, count + 1);
        // Only a game's loads are strict, and only they are synced later.
        if (given.scene() != null
                && plan.source() != null
                && plan.strictness() == LoadPlan.Strictness.STRICT
                && plan.mode() != LoadPlan.Mode.PASTE) {
            WorldBaselines.loaded(
                    world, given.scene().get(), plan.source(), handles, loader.unpacks(), plan.parent(), plan.types());
        }
        return new LoadedEntities(parsed.archive().rows(), handles);
    }

    /**
     * Gives entities that exist already some of a pack's components. Call it within {@link WorldAccess#atomically},
     * while no pool is being iterated.
     *
     * @param targets by link, the entity in the world
     * @param wanted whether to load a table's component of a row
     */
    public static void refill(
            WorldAccess world,
            ParsedArchive parsed,
            long[] targets,
            BiPredicate<ComponentTable, Integer> wanted,
            ProblemCollector problems) {
        ArchiveLoader loader = new ArchiveLoader(
                world,
                parsed,
                new SceneColumnCache(parsed.archive()),
                new LoadPlan(LoadPlan.Mode.GRAFT, LoadPlan.Strictness.STRICT, 0, null, null, true),
                problems);
        System.arraycopy(targets, 0, loader.allocation.targets, 0, targets.length);
        List<TypeDef> missing = new ArrayList<>();
        List<Match> pools = loader.match(
                parsed.archive().pools().stream()
                        .map(table -> table.only(row -> wanted.test(table, row)))
                        .toList(),
                missing);
        List<TypeDef> pairTypes = loader.matchPairTypes(missing);
        loader.declare(missing);
        loader.shared.read();
        List<PoolLoader> loads = loader.build(pools, false);
        problems.refuseErrors();
        loader.finishShared(loads);
        loads.forEach(load -> load.store(targets));
        PairDataMigrator.await(world, pairTypes);
    }

    private boolean bySchema() {
        return plan.strictness() == LoadPlan.Strictness.VALIDATE_BY_SCHEMA;
    }

    private boolean unpacks() {
        return plan.mode() == LoadPlan.Mode.UNPACK;
    }

    private void check() {
        if (!plan.strictness().validates()) {
            problems.refuseErrors();
        }
        if (unpacks() && world.entities().count() > 0) {
            throw new EcsException(
                    Reason.ILLEGAL_STATE,
                    "cannot unpack " + problems.file()
                            + " into a world that has entities; graft it, or use a new world");
        }
        HeapBudget.charge((long) BYTES_PER_SLOT * archive.rows().count());
        long[] handles = archive.rows().handles();
        // An unpack allocates every slot up to the highest, however few are alive.
        if (unpacks()
                && handles != null
                && archive.rows().slots() == null
                && HeapSpace.cannotHold(
                        Arrays.stream(handles).mapToInt(HandleBits::index).max().orElse(0), BYTES_PER_SLOT)) {
            throw problems.fatal(
                    Reason.TOO_LARGE, HeapSpace.refusal("a world with every slot up to the file's highest"));
        }
        if (plan.parent() != HandleBits.NONE && !world.entities().isAlive(plan.parent())) {
            throw new EcsException(
                    Reason.NO_SUCH_ENTITY,
                    "cannot graft under " + HandleBits.text(plan.parent()) + ": it is not alive");
        }
    }

    private void attempt() {
        boolean done = false;
        try {
            run();
            done = true;
            HeapBudget.commit();
        } finally {
            if (!done) {
                undo.forEach(Runnable::run);
            }
        }
    }

    private void run() {
        List<TypeDef> missing = new ArrayList<>();
        List<Match> pools = match(archive.pools(), missing);
        List<Match> globals = unpacks() ? match(archive.globals(), missing) : List.of();
        List<TypeDef> unused = unpacks() && plan.types() == null ? matcher.unused() : List.of();
        List<Value> unusedNames = new ArrayList<>();
        for (TypeDef type : unused) {
            List<TypeDef> found = matcher.matches(type);
            missing.addAll(found.isEmpty() ? List.of(type) : List.of());
            unusedNames.add(Value.of((found.isEmpty() ? type : found.get(0)).name()));
        }
        List<TypeDef> pairTypes = matchPairTypes(missing);
        declare(missing);
        undo.push(allocation::undo);
        allocation.create();
        shared.read();
        List<PoolLoader> poolLoads = build(pools, false);
        List<PoolLoader> globalLoads = build(globals, true);
        if (plan.strictness().validates()) {
            return;
        }
        if (plan.strictness() == LoadPlan.Strictness.STRICT || !storable) {
            problems.refuseErrors();
        }

        allocation.arrange();
        finishShared(Stream.concat(poolLoads.stream(), globalLoads.stream()).toList());
        OriginAssigner.assign(world.entities(), archive.rows(), allocation.targets, plan);
        poolLoads.forEach(load -> load.store(allocation.targets));
        PairDataMigrator.await(world, pairTypes);
        for (PoolLoader load : globalLoads) {
            undo.push(restorer(load.pool()));
            load.store(allocation.targets);
        }
        if (unpacks()) {
            Value.Struct extras = nested.extras().without(ArchiveTypes.UNUSED);
            world.setFileExtras(unused.isEmpty() ? extras : extras.with(ArchiveTypes.UNUSED, Value.items(unusedNames)));
        }
    }

    /** Once the components' own classes are known, so are the fields for which the file may name subclasses. */
    private void declare(List<TypeDef> missing) {
        RegistryInternals.learnSubtypes(world.registry(), archive.types());
        matcher.declare(
                missing.isEmpty()
                        ? missing
                        : Stream.concat(missing.stream(), shared.types().stream())
                                .toList());
    }

    private void finishShared(List<PoolLoader> loads) {
        loads.forEach(load -> load.adoptShared(world, allocation.targets));
        if (loads.stream().anyMatch(load -> load.pool().javaType() == null)) {
            shared.keep();
        }
    }

    private List<Match> match(List<ComponentTable> tables, List<TypeDef> missing) {
        Set<String> chosen = plan.types();
        List<Match> matches = new ArrayList<>();
        for (ComponentTable table : tables) {
            if (SharedObjects.is(table.type())) {
                if (shared.isPooled(table) && table.size() > 0) {
                    missing.add(table.type());
                    matches.add(new Match(table, table.type()));
                }
                continue;
            }
            List<TypeDef> found = matcher.matches(table.type());
            TypeDef type = found.size() == 1 ? found.get(0) : table.type();
            if (table.size() == 0 || (chosen != null && !chosen.contains(type.name()))) {
                continue;
            }
            if (found.size() > 1) {
                relinker(world.schema(), table)
                        .error(FieldPath.root(), "this could be any of " + found + "; use the full name");
            } else if (found.isEmpty()) {
                missing.add(type);
                TypeDef successor = matcher.likelySuccessor(type);
                if (successor != null) {
                    relinker(world.schema(), table).error(FieldPath.root(), RenameCheck.typeMessage(type, successor));
                    storable = false;
                } else if (bySchema()) {
                    relinker(world.schema(), table).warning(FieldPath.root(), matcher.unknown(type));
                }
            }
            matches.add(new Match(table, type));
        }
        return matches;
    }

    /** The types of the pairs' data, as the world will have them. */
    private List<TypeDef> matchPairTypes(List<TypeDef> missing) {
        List<TypeDef> types = new ArrayList<>();
        for (TypeDef stored : nested.pairTypes()) {
            List<TypeDef> found = matcher.matches(stored);
            missing.addAll(found.isEmpty() ? List.of(stored) : List.of());
            types.add(found.isEmpty() ? stored : found.get(0));
        }
        PairDataMigrator.catchUp(world);
        return types;
    }

    private ReferenceRelinker relinker(Schema schema, ComponentTable table) {
        return new ReferenceRelinker(schema, parsed, table, allocation.targets, problems);
    }

    private List<PoolLoader> build(List<Match> matches, boolean globals) {
        // Every pool is made first: each new one may change the schema, which is costly to rebuild.
        List<PoolAccess> pools = matches.stream()
                .map(match ->
                        globals ? world.global(match.type(), match.table().globalName()) : world.pool(match.type()))
                .toList();
        Schema schema = world.schema();
        checkFields(matches, pools);
        Map<String, List<PoolLoader>> byType = new HashMap<>();
        List<PoolLoader> loads = new ArrayList<>();
        for (int i = 0; i < pools.size(); i++) {
            ComponentTable table = matches.get(i).table();
            PoolLoader load =
                    new PoolLoader(table, pools.get(i), schema, relinker(schema, table), matcher, nested, shared);
            storable &= load.build(world, columnCache);
            HeapBudget.checkGrowth();
            List<PoolLoader> same =
                    byType.computeIfAbsent(table.key(pools.get(i).type().name()), name -> new ArrayList<>());
            for (PoolLoader earlier : same) {
                storable &= !load.overlaps(earlier);
            }
            same.add(load);
            loads.add(load);
        }
        return loads;
    }

    /** A component that is kept as values gains every field of its type, so an empty one may expand to thousands. */
    private void checkFields(List<Match> matches, List<PoolAccess> pools) {
        long fields = 0;
        for (int i = 0; i < pools.size(); i++) {
            Match match = matches.get(i);
            HeapBudget.charge(match.table().size()
                    * (BYTES_PER_FIELD
                            + (long) Long.BYTES * match.type().fields().size()));
            fields += pools.get(i).javaType() == null
                    ? (long) match.table().size() * match.type().fields().size()
                    : 0;
            if (HeapSpace.cannotHold(fields, BYTES_PER_FIELD)) {
                throw problems.fatal(
                        Reason.TOO_LARGE,
                        HeapSpace.refusal("with every field of " + match.type().shortName() + ", the file"));
            }
        }
    }

    private static Runnable restorer(PoolAccess global) {
        if (!global.has(WorldAccess.GLOBALS)) {
            return () -> global.remove(WorldAccess.GLOBALS);
        }
        Object old = global.raw(WorldAccess.GLOBALS);
        Value.Struct extras = global.extras(WorldAccess.GLOBALS);
        return () -> {
            global.putRaw(WorldAccess.GLOBALS, old);
            global.setExtras(WorldAccess.GLOBALS, extras);
        };
    }
}
