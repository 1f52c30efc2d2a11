package dev.espalier.ecs.internal.core.world;

import dev.espalier.ecs.internal.access.FrameLoop;
import dev.espalier.ecs.internal.access.LoopAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.TombstoneStore;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.binding.SharedObjectStore;
import dev.espalier.ecs.internal.core.binding.ValueBinding;
import dev.espalier.ecs.internal.core.hierarchy.EntityTree;
import dev.espalier.ecs.internal.core.scan.ActiveScans;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.GlobalStore;
import dev.espalier.ecs.internal.core.storage.HookQueue;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.storage.SlotLimits;
import dev.espalier.ecs.internal.core.storage.StoreRegistry;
import dev.espalier.ecs.internal.core.storage.WorldSchema;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The internal parts of a {@code World}, which is a facade over them. */
public final class LocalWorld implements WorldAccess {
    /** What a world was built with. */
    public record Options(
            String name,
            Registry registry,
            boolean uniqueNames,
            SlotLimits limits,
            Consumer<ComponentStore> onNewPool) {}

    private final String name;
    private final FrameLoop loop;
    private final HookQueue signals = new HookQueue();
    private final ChangeClock clock = new ChangeClock();
    private final TombstoneStore tombstones = new TombstoneStore();
    private final WorldExtensions extensions = new WorldExtensions(this);
    private final SlotAllocator slots;
    private final ActiveScans scans;
    private final WorldSchema types;
    private final EntityTree tree;
    private final StoreRegistry stores;
    private final EntityLifecycle entities;
    private Value.Struct fileExtras = Value.struct().build();
    private boolean closing;

    public LocalWorld(Options options, FrameLoop loop) {
        this.name = options.name();
        this.loop = loop;
        slots = new SlotAllocator(options.limits(), signals);
        scans = new ActiveScans(slots);
        types = new WorldSchema(options.registry(), WorldExtensions.COMPONENTS);
        tree = new EntityTree(slots, options.uniqueNames());
        stores = new StoreRegistry(types, signals, new StoreRegistry.Owner() {
            @Override
            public String describe(int slot) {
                return tree.describe(slot);
            }

            @Override
            public long handle(int slot) {
                return slots.handle(slot);
            }

            @Override
            public void opened(ComponentStore pool) {
                extensions.wire(pool);
                options.onNewPool().accept(pool);
            }

            @Override
            public void converted(Schema before) {
                // Tombstones hold raw components, which a converted pool could not take back.
                tombstones.expireAll();
                List.copyOf(extensions.listeners()).forEach(listener -> listener.converted(before));
            }
        });
        entities = new EntityLifecycle(slots, stores, tree, scans, tombstones);
    }

    public HookQueue signals() {
        return signals;
    }

    public ChangeClock clock() {
        return clock;
    }

    /** Sets the count of ticks, for a world that is rewound. */
    public void setTick(long tick) {
        loop.setTick(tick);
        clock.jumpTo(tick);
    }

    public WorldExtensions extensions() {
        return extensions;
    }

    /** Whether the reset under way is the world's end. */
    public boolean isClosing() {
        return closing;
    }

    public void close() {
        loop.close();
        closing = true;
        try {
            reset();
        } finally {
            closing = false;
        }
    }

    public SlotAllocator slots() {
        return slots;
    }

    public ActiveScans scans() {
        return scans;
    }

    public StoreRegistry stores() {
        return stores;
    }

    /** Removes every entity and global, and what files declared. */
    public void reset() {
        signals.together(() -> {
            entities.clear();
            stores.all().forEach(ComponentStore::clear);
            stores.forgetUnusedBut(Set.of());
            types.restoreLoose(Map.of());
            fileExtras = Value.struct().build();
            List.copyOf(extensions.listeners()).forEach(WorldExtensions.Listener::reset);
        });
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
        return Set.of("hierarchy", "names", "globals", "levels", "systems");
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
    public EntityLifecycle entities() {
        return entities;
    }

    @Override
    public EntityTree tree() {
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
        for (ComponentStore store : stores.all()) {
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

    private PoolAccess wrap(ComponentStore store) {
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
    public TombstoneStore tombstones() {
        return tombstones;
    }

    @Override
    public void atomically(Runnable change) {
        Set<ValueBinding> classless = stores.classless();
        Map<String, TypeDef> declared = types.loose();
        try {
            signals.edit(change);
        } catch (RuntimeException | Error e) {
            stores.forgetUnusedBut(classless);
            types.restoreLoose(declared);
            throw e;
        }
    }

    @Override
    public SharedObjectStore sharedObjects() {
        return stores.sharedObjects();
    }
}
