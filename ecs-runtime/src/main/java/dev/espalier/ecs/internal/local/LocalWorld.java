package dev.espalier.ecs.internal.local;

import dev.espalier.ecs.internal.access.LoopAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.Tombstones;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.binding.ValueBinding;
import dev.espalier.ecs.internal.scan.Scans;
import dev.espalier.ecs.internal.storage.GlobalStore;
import dev.espalier.ecs.internal.storage.Slots;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.ecs.internal.storage.Stores;
import dev.espalier.ecs.internal.storage.Types;
import dev.espalier.ecs.internal.tree.Tree;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parts that a {@code World} is a front for. */
public final class LocalWorld implements WorldAccess {
    private static volatile @Nullable Function<Object, LocalWorld> opener;

    private final String name;
    private final LoopAccess loop;
    private final Slots slots = new Slots();
    private final Scans scans = new Scans(slots);
    private final Tombstones tombstones = new Tombstones();
    private final Types types;
    private final Tree tree;
    private final Stores stores;
    private final Entities entities;
    private Value.Struct fileExtras = Value.struct().build();

    public LocalWorld(String name, Registry registry, boolean uniqueNames, LoopAccess loop) {
        this.name = name;
        this.loop = loop;
        types = new Types(registry);
        tree = new Tree(slots, uniqueNames);
        // Tombstones hold raw components, which a converted pool could not take back.
        stores = new Stores(types, tree::describe, tombstones::expireAll);
        entities = new Entities(slots, stores, tree, scans, tombstones);
    }

    /** The inside of a {@code World}, which this package cannot name. */
    public static LocalWorld of(Object world) {
        return Objects.requireNonNull(opener, "not a World").apply(world);
    }

    /** Called once by {@code World}, so that its inside needs no public method. */
    public static void openWith(Function<Object, LocalWorld> function) {
        opener = function;
    }

    public Slots slots() {
        return slots;
    }

    public Scans scans() {
        return scans;
    }

    public Stores stores() {
        return stores;
    }

    /** Removes every entity and global, and what files declared. */
    public void reset() {
        entities.clear();
        stores.all().forEach(Store::clear);
        stores.forgetUnusedBut(Set.of());
        types.restoreLoose(Map.of());
        fileExtras = Value.struct().build();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String engine() {
        return "espalier";
    }

    @Override
    public Set<String> capabilities() {
        return Set.of("hierarchy", "names", "globals", "systems");
    }

    @Override
    public Schema schema() {
        return types.schema();
    }

    @Override
    public void declare(List<TypeDef> declared) {
        types.declare(declared);
    }

    @Override
    public Entities entities() {
        return entities;
    }

    @Override
    public Tree tree() {
        return tree;
    }

    @Override
    public LoopAccess loop() {
        return loop;
    }

    @Override
    public List<PoolAccess> pools() {
        return Arrays.stream(stores.pools()).map(this::wrap).toList();
    }

    @Override
    public List<PoolAccess> poolsOf(long entity) {
        int slot = entity == GLOBALS ? GlobalStore.SLOT : slots.require(entity);
        List<PoolAccess> found = new ArrayList<>();
        for (Store store : stores.all()) {
            if ((store instanceof GlobalStore) == (entity == GLOBALS) && store.has(slot)) {
                found.add(wrap(store));
            }
        }
        return found;
    }

    @Override
    public PoolAccess pool(TypeDef type) {
        return wrap(stores.pool(stores.bind(type)));
    }

    @Override
    public PoolAccess global(TypeDef type, @Nullable String globalName) {
        return wrap(stores.global(stores.bind(type), globalName));
    }

    private PoolAccess wrap(Store store) {
        return new LocalPool(store, slots, types);
    }

    @Override
    public Value.Struct fileExtras() {
        return fileExtras;
    }

    @Override
    public void setFileExtras(Value.Struct extras) {
        fileExtras = extras;
    }

    @Override
    public Registry registry() {
        return types.registry();
    }

    @Override
    public Tombstones tombstones() {
        return tombstones;
    }

    @Override
    public void atomically(Runnable change) {
        Set<ValueBinding> classless = stores.classless();
        Map<String, TypeDef> declared = types.loose();
        try {
            change.run();
        } catch (RuntimeException | Error e) {
            stores.forgetUnusedBut(classless);
            types.restoreLoose(declared);
            throw e;
        }
    }
}
