package dev.espalier.inspector.internal.artemis;

import com.artemis.World;
import dev.espalier.inspector.internal.foreign.Roster;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Counts entities by composition, so that the sizes of all pools cost one pass. Artemis keeps no such counts. */
final class Census {
    private final World world;
    private final Roster roster;
    private int[] counts = new int[64];
    private int[] examples = new int[64];
    private boolean taken;

    Census(World world, Roster roster) {
        this.world = world;
        this.roster = roster;
    }

    void expire() {
        taken = false;
    }

    /** How many entities pass a test that depends only on the components they have. */
    int count(IntPredicate test) {
        if (!taken) {
            take();
        }
        int total = 0;
        for (int composition = 0; composition < counts.length; composition++) {
            if (counts[composition] > 0 && test.test(examples[composition])) {
                total += counts[composition];
            }
        }
        return total;
    }

    private void take() {
        Arrays.fill(counts, 0);
        for (int id = roster.next(0); id >= 0; id = roster.next(id + 1)) {
            int composition = world.compositionId(id);
            if (composition >= counts.length) {
                counts = Arrays.copyOf(counts, 2 * composition);
                examples = Arrays.copyOf(examples, 2 * composition);
            }
            counts[composition]++;
            examples[composition] = id;
        }
        taken = true;
    }
}
