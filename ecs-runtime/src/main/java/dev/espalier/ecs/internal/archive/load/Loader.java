package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.Parsed;
import dev.espalier.ecs.internal.archive.model.Problems;
import dev.espalier.ecs.internal.archive.model.Table;
import dev.espalier.ecs.internal.archive.model.Types;
import dev.espalier.ecs.internal.archive.model.Unresolved;
import dev.espalier.ecs.internal.baseline.Baselines;
import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.ecs.internal.relation.PairUpgrade;
import dev.espalier.reflect.internal.catalog.Backstage;
import dev.espalier.reflect.internal.drift.RenameCheck;
import dev.espalier.reflect.internal.limit.Heap;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.internal.tree.Handles;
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
public final class Loader {
    private static final int BYTES_A_SLOT = 64;
    private static final int BYTES_A_FIELD = 40;

    private final WorldAccess world;
    private final Parsed parsed;
    private final Archive archive;
    private final Plan plan;
    private final Problems problems;
    private final TypeMatcher matcher;
    private final Allocation allocation;
    private final Cuts cuts;
    private final NestedUpgrades nested;
    private final SharedObjectLoad shared;
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private boolean storable = true;

    private record Match(Table table, TypeDef type) {}

    private Loader(WorldAccess world, Parsed parsed, Cuts cuts, Plan plan, Problems problems) {
        this.cuts = cuts;
        this.world = world;
        this.parsed = parsed;
        this.archive = parsed.archive();
        this.plan = plan;
        this.problems = problems;
        this.matcher = new TypeMatcher(world, archive, bySchema(), plan.drift());
        this.allocation = new Allocation(world, archive, plan);
        this.nested = new NestedUpgrades(world, parsed, plan);
        this.shared = new SharedObjectLoad(world, parsed, allocation.targets, unpacks(), problems);
    }

    /** On the world's thread. */
    public static Loaded load(WorldAccess world, Parsed given, Plan plan, Problems problems) {
        return load(world, given, new Cuts(given.archive()), plan, problems);
    }

    /** Loads with a column cache that may have been prepared on another thread. */
    public static Loaded load(WorldAccess world, Parsed given, Cuts cuts, Plan plan, Problems problems) {
        Parsed parsed = Fitting.to(world, given, plan.drift(), problems);
        Loader loader = new Loader(world, parsed, cuts, plan, problems);
        loader.check();
        if (plan.rigour() == Plan.Rigour.STRICT
                || (plan.rigour() == Plan.Rigour.LENIENT && Backstage.servesGame(world.registry()))) {
            problems.refuseGaps();
            PrefabTies.refusePlaceholders(given.archive(), problems);
        }
        Unresolved.report(given, problems);
        try {
            world.atomically(loader::attempt);
        } catch (OutOfMemoryError e) {
            throw problems.outOfMemory(e);
        }
        int count = parsed.archive().rows().count();
        long[] handles = Arrays.copyOfRange(loader.allocation.targets, 1, count + 1);
        // Only a game's loads are strict, and only they are synced later.
        if (given.scene() != null
                && plan.source() != null
                && plan.rigour() == Plan.Rigour.STRICT
                && plan.way() != Plan.Way.PASTE) {
            Baselines.loaded(
                    world, given.scene().get(), plan.source(), handles, loader.unpacks(), plan.parent(), plan.types());
        }
        return new Loaded(parsed.archive().rows(), handles);
    }

    /**
     * Gives entities that exist already some of a pack's components. Call it within {@link WorldAccess#atomically},
     * while no pool is being iterated.
     *
     * @param targets by link, the entity in the world
     * @param wanted whether to load a table's component of a row
     */
    public static void refill(
            WorldAccess world, Parsed parsed, long[] targets, BiPredicate<Table, Integer> wanted, Problems problems) {
        Loader loader = new Loader(
                world,
                parsed,
                new Cuts(parsed.archive()),
                new Plan(Plan.Way.GRAFT, Plan.Rigour.STRICT, 0, null, null, true),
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
        List<PoolLoad> loads = loader.build(pools, false);
        problems.refuseErrors();
        loader.finishShared(loads);
        loads.forEach(load -> load.store(targets));
        PairUpgrade.await(world, pairTypes);
    }

    private boolean bySchema() {
        return plan.rigour() == Plan.Rigour.VALIDATE_BY_SCHEMA;
    }

    private boolean unpacks() {
        return plan.way() == Plan.Way.UNPACK;
    }

    private void check() {
        if (!plan.rigour().validates()) {
            problems.refuseErrors();
        }
        if (unpacks() && world.entities().count() > 0) {
            throw new EcsException(
                    Reason.ILLEGAL_STATE,
                    "cannot unpack " + problems.file()
                            + " into a world that has entities; graft it, or use a new world");
        }
        HeapBudget.charge((long) BYTES_A_SLOT * archive.rows().count());
        long[] handles = archive.rows().handles();
        // An unpack allocates every slot up to the highest, however few are alive.
        if (unpacks()
                && handles != null
                && archive.rows().slots() == null
                && Heap.cannotHold(
                        Arrays.stream(handles).mapToInt(Handles::index).max().orElse(0), BYTES_A_SLOT)) {
            throw problems.fatal(
                    Reason.TOO_LARGE,
                    Problems.Position.UNKNOWN,
                    Heap.refusal("a world with every slot up to the file's highest"));
        }
        if (plan.parent() != Handles.NONE && !world.entities().isAlive(plan.parent())) {
            throw new EcsException(
                    Reason.NO_SUCH_ENTITY, "cannot graft under " + Handles.text(plan.parent()) + ": it is not alive");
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
        List<PoolLoad> poolLoads = build(pools, false);
        List<PoolLoad> globalLoads = build(globals, true);
        if (plan.rigour().validates()) {
            return;
        }
        if (plan.rigour() == Plan.Rigour.STRICT || !storable) {
            problems.refuseErrors();
        }

        allocation.arrange();
        finishShared(Stream.concat(poolLoads.stream(), globalLoads.stream()).toList());
        Origins.assign(world.entities(), archive.rows(), allocation.targets, plan);
        poolLoads.forEach(load -> load.store(allocation.targets));
        PairUpgrade.await(world, pairTypes);
        for (PoolLoad load : globalLoads) {
            undo.push(restorer(load.pool()));
            load.store(allocation.targets);
        }
        if (unpacks()) {
            Value.Struct extras = nested.extras().without(Types.UNUSED);
            world.setFileExtras(unused.isEmpty() ? extras : extras.with(Types.UNUSED, Value.items(unusedNames)));
        }
    }

    /** Once the components' own classes are known, so are the fields for which the file may name subclasses. */
    private void declare(List<TypeDef> missing) {
        Backstage.learnSubtypes(world.registry(), archive.types());
        matcher.declare(
                missing.isEmpty()
                        ? missing
                        : Stream.concat(missing.stream(), shared.types().stream())
                                .toList());
    }

    private void finishShared(List<PoolLoad> loads) {
        loads.forEach(load -> load.adoptShared(world, allocation.targets));
        if (loads.stream().anyMatch(load -> load.pool().javaType() == null)) {
            shared.keep();
        }
    }

    private List<Match> match(List<Table> tables, List<TypeDef> missing) {
        Set<String> chosen = plan.types();
        List<Match> matches = new ArrayList<>();
        for (Table table : tables) {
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
        PairUpgrade.catchUp(world);
        return types;
    }

    private Relinker relinker(Schema schema, Table table) {
        return new Relinker(schema, parsed, table, allocation.targets, problems);
    }

    private List<PoolLoad> build(List<Match> matches, boolean globals) {
        // Every pool is made first: each new one may change the schema, which is costly to rebuild.
        List<PoolAccess> pools = matches.stream()
                .map(match ->
                        globals ? world.global(match.type(), match.table().globalName()) : world.pool(match.type()))
                .toList();
        Schema schema = world.schema();
        checkFields(matches, pools);
        Map<String, List<PoolLoad>> byType = new HashMap<>();
        List<PoolLoad> loads = new ArrayList<>();
        for (int i = 0; i < pools.size(); i++) {
            Table table = matches.get(i).table();
            PoolLoad load = new PoolLoad(table, pools.get(i), schema, relinker(schema, table), matcher, nested, shared);
            storable &= load.build(world, cuts);
            HeapBudget.checkGrowth();
            List<PoolLoad> same =
                    byType.computeIfAbsent(table.key(pools.get(i).type().name()), name -> new ArrayList<>());
            for (PoolLoad earlier : same) {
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
                    * (BYTES_A_FIELD + (long) Long.BYTES * match.type().fields().size()));
            fields += pools.get(i).javaType() == null
                    ? (long) match.table().size() * match.type().fields().size()
                    : 0;
            if (Heap.cannotHold(fields, BYTES_A_FIELD)) {
                throw problems.fatal(
                        Reason.TOO_LARGE,
                        Problems.Position.UNKNOWN,
                        Heap.refusal("with every field of " + match.type().shortName() + ", the file"));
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
