package dev.espalier.ecs.internal.core.binding;

import dev.espalier.reflect.internal.mapping.SharedValues;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The shared objects of the files that a world has loaded, for as long as components without a class may refer to them.
 * A class may become known at any time, and then gets the same object as the others. Use it on the world's thread.
 */
public final class SharedObjectStore implements SharedValues {
    /** One shared object. */
    public static final class Stored extends SharedValues.Entry {
        private final @Nullable Value alias;
        private final Supplier<Value> whole;

        /**
         * @param alias its entry, if it is a component
         * @param whole its value in the current form, with any fields that its class lacks
         * @param known the same without those fields
         */
        public Stored(@Nullable Value alias, Supplier<Value> whole, Supplier<Value> known) {
            super(known);
            this.alias = alias;
            this.whole = whole;
        }

        public @Nullable Value alias() {
            return alias;
        }

        public Value whole() {
            return whole.get();
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Load(List<SharedObjects.Key> keys, long[] entities) {}

    private final Map<SharedObjects.Key, Stored> entries = new HashMap<>();
    private final Map<Long, List<Stored>> aliases = new HashMap<>();
    private final List<Load> loads = new ArrayList<>();

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public @Nullable Stored get(SharedObjects.Key key) {
        return entries.get(key);
    }

    @Override
    public @Nullable Stored find(Value.Struct reference) {
        SharedObjects.Key key = SharedObjects.Key.of(reference);
        return key == null ? null : entries.get(key);
    }

    /** Adds an object. The owner of one that is a component is its entity or the globals, or 0 if the world lacks it. */
    public void put(SharedObjects.Key key, Stored stored, long owner) {
        if (stored.alias == null) {
            entries.put(key, stored);
            return;
        }
        // Several names may stand for one component.
        List<Stored> owned = aliases.computeIfAbsent(owner, none -> new ArrayList<>(1));
        Stored same = owned.stream()
                .filter(other -> stored.alias.equals(other.alias))
                .findAny()
                .orElse(null);
        if (same == null) {
            owned.add(stored);
        }
        entries.put(key, same != null ? same : stored);
    }

    /** Adds or replaces an object that no load gave. */
    public void add(SharedObjects.Key key, Stored stored) {
        put(
                key,
                stored,
                stored.alias != null && stored.alias.asStruct().has(SharedObjects.GLOBAL)
                        ? SharedObjects.Key.GLOBALS
                        : key.holder());
    }

    /** Keeps the last value of objects whose holder is being removed, since others may still refer to them. */
    public void keep(long holder, Value component) {
        SharedObjects.entriesOf(component).forEach((name, value) -> {
            SharedObjects.Key key = new SharedObjects.Key(holder, name);
            Stored known = entries.get(key);
            if (!SharedObjects.isAlias(value) && (known == null || known.object() == null)) {
                entries.put(key, new Stored(null, () -> value, () -> value));
            }
        });
    }

    /** The classes of the components that some object holds by now. */
    public List<Class<?>> heldComponents() {
        return aliases.values().stream()
                .flatMap(List::stream)
                .flatMap(stored -> Stream.ofNullable(stored.object()))
                .<Class<?>>map(Object::getClass)
                .distinct()
                .toList();
    }

    public boolean hasAliases() {
        return !aliases.isEmpty();
    }

    /** The component to store in place of one that was just built: the one that others hold already, or else itself. */
    public Object adopt(long owner, TypeDef type, @Nullable String globalName, TypeModel model, Object component) {
        Object adopted = component;
        for (Stored stored : aliases.getOrDefault(owner, List.of())) {
            if (SharedObjects.isAliasOf(
                    Objects.requireNonNull(stored.alias), type, owner == SharedObjects.Key.GLOBALS, globalName)) {
                adopted = model.type().isInstance(stored.object()) ? Objects.requireNonNull(stored.object()) : adopted;
                stored.built(model.modelOf(adopted), adopted);
            }
        }
        return adopted;
    }

    /** Takes over the objects of a load, and forgets those of earlier loads none of whose entities is left. */
    public void addAll(SharedObjectStore load, long[] entities, LongPredicate isAlive) {
        loads.removeIf(earlier -> {
            boolean gone = Arrays.stream(earlier.entities).noneMatch(isAlive);
            if (gone) {
                earlier.keys.forEach(entries::remove);
                Arrays.stream(earlier.entities).forEach(aliases::remove);
            }
            return gone;
        });
        entries.putAll(load.entries);
        aliases.putAll(load.aliases);
        if (entities.length > 0) {
            loads.add(new Load(List.copyOf(load.entries.keySet()), entities));
        }
    }

    public void clear() {
        entries.clear();
        aliases.clear();
        loads.clear();
    }
}
