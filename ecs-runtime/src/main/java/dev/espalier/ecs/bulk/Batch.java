package dev.espalier.ecs.bulk;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.View;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.LiveSlotSet;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.ecs.toggle.EntityDisabled;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Changes all of a view's entities at once, 64 at a time where nothing observes the pool. The entities are those that
 * matched when the batch was made, except any that have died, so a chain still applies to them when a step makes them
 * stop matching. Hooks run after each step. Make a new batch for each chain.
 */
public final class Batch {
    private final LocalWorld inside;
    private final World world;
    private final LiveSlotSet members;

    private Batch(View<?, ?> view) {
        inside = WorldInternals.inside(view);
        world = WorldInternals.world(inside);
        members = inside.slots().follow(WorldInternals.matcher(view).snapshot());
    }

    public static Batch of(View<?, ?> view) {
        return new Batch(view);
    }

    public int count() {
        int count = 0;
        for (long word : members.words()) {
            count += Long.bitCount(word);
        }
        return count;
    }

    /** Gives a component to each entity that lacks one. The supplier of a tag may be asked just once for many. */
    public <T> Batch add(Class<T> type, Supplier<? extends T> components) {
        ComponentStore store = changing(type);
        IntFunction<Object> made = made(components);
        return eachWord(members.words(), (word, slots) -> store.addWord(word, slots, made));
    }

    /** Gives a component to each entity, replacing any that it has. */
    public <T> Batch put(Class<T> type, Supplier<? extends T> components) {
        ComponentStore store = changing(type);
        IntFunction<Object> made = made(components);
        return eachWord(members.words(), (word, slots) -> {
            for (long held = slots & store.present().word(word); held != 0; held &= held - 1) {
                int slot = (word << 6) + Long.numberOfTrailingZeros(held);
                store.replace(slot, made.apply(slot));
            }
            store.addWord(word, slots, made);
        });
    }

    public Batch remove(Class<?> type) {
        return eachWord(members.words(), changing(type)::removeWord);
    }

    /** Removes the component from the entities that have it, and gives one to the others. */
    public <T> Batch toggle(Class<T> type, Supplier<? extends T> components) {
        ComponentStore store = changing(type);
        IntFunction<Object> made = made(components);
        return eachWord(members.words(), (word, slots) -> {
            long held = slots & store.present().word(word);
            store.removeWord(word, held);
            store.addWord(word, slots & ~held, made);
        });
    }

    /** Edits the component in place on each entity that has it, as {@link World#amend} does. */
    public <T> Batch amend(Class<T> type, Consumer<? super T> edit) {
        return update(type, component -> {
            edit.accept(component);
            return component;
        });
    }

    /** Replaces the component on each entity that has it, as {@link World#update} does. */
    public <T> Batch update(Class<T> type, UnaryOperator<T> change) {
        var pool = world.pool(type);
        return apply(entity -> {
            if (pool.has(entity)) {
                pool.update(entity, change);
            }
        });
    }

    /** Runs any code for each entity. No view is being iterated, so it may change the world. */
    public Batch apply(Consumer<? super Entity> action) {
        return eachWord(members.words(), (word, slots) -> {
            // The action may destroy later members, which takes them out of the word.
            for (long rest = slots; rest != 0; rest &= (rest - 1) & members.words()[word]) {
                action.accept(Entity.of(inside.slots().handle((word << 6) + Long.numberOfTrailingZeros(rest))));
            }
        });
    }

    /** Disables the entities and all below them. */
    public Batch disable() {
        ComponentStore store = changing(EntityDisabled.class);
        IntFunction<Object> made = made(EntityDisabled::new);
        return eachWord(withDescendants(), (word, slots) -> store.addWord(word, slots, made));
    }

    /** Enables the entities and all below them. Their view has to {@linkplain View#includingDisabled include them}. */
    public Batch enable() {
        return eachWord(withDescendants(), changing(EntityDisabled.class)::removeWord);
    }

    /** Destroys the entities in one sweep, and says how many there were. Their other children become roots. */
    public int destroy() {
        int count = count();
        inside.entities().sweep(members.words().clone());
        return count;
    }

    /** Unloads the entities, as {@code Clusters.unload} does a cluster's. {@code Clusters.load} brings them back. */
    public Batch unload() {
        long[] entities = BitSet.valueOf(members.words()).stream()
                .mapToLong(inside.slots()::handle)
                .toArray();
        inside.transact(undo -> EntityUnloader.unload(inside, entities, undo));
        return this;
    }

    private long[] withDescendants() {
        long[] words = members.words();
        long[] all = Arrays.copyOf(words, inside.slots().alive().pageLimit() << 6);
        long[] below = new long[all.length];
        for (int word = 0; word < words.length; word++) {
            for (long rest = words[word] & inside.tree().linked().word(word); rest != 0; rest &= rest - 1) {
                int slot = (word << 6) + Long.numberOfTrailingZeros(rest);
                if ((below[word] & (1L << slot)) == 0) {
                    for (long member :
                            WorldLookup.subtrees(inside.tree(), inside.slots().handle(slot))) {
                        below[(int) member >>> 6] |= 1L << member;
                        all[(int) member >>> 6] |= 1L << member;
                    }
                }
            }
        }
        return all;
    }

    private ComponentStore changing(Class<?> type) {
        ComponentStore store = WorldInternals.store(world, type);
        store.requireUnread();
        return store;
    }

    private IntFunction<Object> made(Supplier<?> components) {
        return slot -> Objects.requireNonNull(components.get(), "a component cannot be null");
    }

    private interface WordStep {
        void run(int word, long slots);
    }

    private Batch eachWord(long[] words, WordStep step) {
        inside.signals().together(() -> {
            for (int word = 0; word < words.length; word++) {
                if (words[word] != 0) {
                    step.run(word, words[word]);
                }
            }
        });
        return this;
    }
}
