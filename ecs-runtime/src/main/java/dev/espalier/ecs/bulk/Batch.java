package dev.espalier.ecs.bulk;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.View;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.DisabledSubtrees;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.LiveSlotSet;
import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.ecs.toggle.EntityDisabled;
import dev.espalier.ecs.toggle.Toggles;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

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
        return setDisabled(true, (word, slots) -> store.addWord(word, slots, made));
    }

    /** Enables the entities, as {@link Toggles#enable} does. Their view has to include what is disabled. */
    public Batch enable() {
        return setDisabled(false, changing(EntityDisabled.class)::removeWord);
    }

    /** Disables one component on each entity that has it. */
    public Batch disable(Class<?> component) {
        Toggles toggles = Toggles.of(world);
        return apply(entity -> toggles.disable(entity, component));
    }

    /** Enables one component on each entity that has it. The view has to include what is disabled. */
    public Batch enable(Class<?> component) {
        Toggles toggles = Toggles.of(world);
        return apply(entity -> toggles.enable(entity, component));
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

    /** Entities with no parent or child go a word at a time. */
    private Batch setDisabled(boolean disabled, WordStep step) {
        SlotBitmap linked = inside.tree().linked();
        long[] words = members.words().clone();
        BitSet chosen = BitSet.valueOf(words);
        LongPredicate isChosen = entity -> chosen.get((int) entity);
        LongStream.Builder inTree = LongStream.builder();
        for (int word = 0; word < words.length; word++) {
            for (long rest = words[word] & linked.word(word); rest != 0; rest &= rest - 1) {
                inTree.add(inside.slots().handle((word << 6) + Long.numberOfTrailingZeros(rest)));
            }
            words[word] &= ~linked.word(word);
        }
        long[] tops = WorldLookup.topmost(inside.tree(), inTree.build().toArray());
        inside.signals().together(() -> {
            eachWord(words, step);
            if (disabled) {
                DisabledSubtrees.direct(inside).disable(tops, isChosen);
            } else {
                DisabledSubtrees.direct(inside).enable(tops, isChosen);
            }
        });
        return this;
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
