package dev.espalier.ecs.internal.local;

import dev.espalier.ecs.internal.access.FrameLoop;
import dev.espalier.ecs.internal.access.LoopAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.Tombstones;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.binding.SharedObjectStore;
import dev.espalier.ecs.internal.binding.ValueBinding;
import dev.espalier.ecs.internal.scan.Scans;
import dev.espalier.ecs.internal.storage.GlobalStore;
import dev.espalier.ecs.internal.storage.Signals;
import dev.espalier.ecs.internal.storage.SlotLimits;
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
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The internal parts of a {@code World}, which is a facade over them. */
public final class LocalWorld implements WorldAccess {
    /** What a world was built with. */
    public record Options(
            String name, Registry registry, boolean uniqueNames, SlotLimits limits, Consumer<Store> onNewPool) {}

    private final Object owner;
    private final String name;
    private final FrameLoop loop;
    private final Signals signals = new Signals();
    private final Clock clock = new Clock();
    private final Tombstones tombstones = new Tombstones();
    private final Extensions extensions = new Extensions(this);
    private final Slots slots;
    private final Scans scans;
    private final Types types;
    private final Tree tree;
    private final Stores stores;
    private final Entities entities;
    private Value.Struct fileExtras = Value.struct().build();
    private boolean closing;

    public LocalWorld(Object owner, Options options, FrameLoop loop) {
        this.owner = owner;
        this.name = options.name();
        this.loop = loop;
        slots = new Slots(options.limits(), signals);
        scans = new Scans(slots);
        types = new Types(options.registry(), Extensions.COMPONENTS);
        tree = new Tree(slots, options.uniqueNames());
        stores = new Stores(types, signals, new Stores.Owner() {
            @Override
            public String describe(int slot) {
                return tree.describe(slot);
            }

            @Override
            public long handle(int slot) {
                return slots.handle(slot);
            }

            @Override
            public void opened(Store pool) {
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
        entities = new Entities(slots, stores, tree, scans, tombstones);
    }

    /** The internals of a {@code World}, which this package cannot name. */
    public static LocalWorld of(Object world) {
        return Openings.get().insideOf(world);
    }

    /** The {@code World}. */
    public Object owner() {
        return owner;
    }

    public Signals signals() {
        return signals;
    }

    public Clock clock() {
        return clock;
    }

    /** Sets the count of ticks, for a world that is rewound. */
    public void setTick(long tick) {
        loop.setTick(tick);
        clock.jumpTo(tick);
    }

    public Extensions extensions() {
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
        signals.together(() -> {
            entities.clear();
            stores.all().forEach(Store::clear);
            stores.forgetUnusedBut(Set.of());
            types.restoreLoose(Map.of());
            fileExtras = Value.struct().build();
            List.copyOf(extensions.listeners()).forEach(Extensions.Listener::reset);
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
