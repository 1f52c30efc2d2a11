package dev.espalier.ecs.internal.storage;

import dev.espalier.ecs.error.EcsException;

/**
 * Some live entities, as a word per 64 slots. Only a world's newest set is told of deaths, which keeps a destroy at one
 * test; an older one refuses once any entity has died, since a slot of its own may hold a stranger by then.
 */
public final class SlotSet {
    private static final long FOLLOWED = -1;

    private final Slots slots;
    private final long[] words;
    private long deathsWhenDropped = FOLLOWED;

    SlotSet(Slots slots, long[] words) {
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
