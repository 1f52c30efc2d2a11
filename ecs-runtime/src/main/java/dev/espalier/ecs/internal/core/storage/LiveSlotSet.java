package dev.espalier.ecs.internal.core.storage;

import dev.espalier.ecs.error.EcsException;

/**
 * A set of live entities, as one word per 64 slots. Only a world's newest set is updated when an entity is destroyed,
 * so a destroy needs only one test. An older set throws once any entity has died, since one of its slots may hold
 * another entity by then.
 */
public final class LiveSlotSet {
    private static final long FOLLOWED = -1;

    private final SlotAllocator slots;
    private final long[] words;
    private long deathsWhenDropped = FOLLOWED;

    LiveSlotSet(SlotAllocator slots, long[] words) {
        this.slots = slots;
        this.words = words;
    }

    public long[] words() {
        if (deathsWhenDropped != FOLLOWED && deathsWhenDropped != slots.deaths()) {
            throw new EcsException(
                    EcsException.Reason.EXPIRED,
                    "this batch is out of date: a newer one was made, and entities have died since; make a new one");
        }
        return words;
    }

    void died(int word, long dead) {
        if (word < words.length) {
            words[word] &= ~dead;
        }
    }

    void drop() {
        deathsWhenDropped = slots.deaths();
    }
}
