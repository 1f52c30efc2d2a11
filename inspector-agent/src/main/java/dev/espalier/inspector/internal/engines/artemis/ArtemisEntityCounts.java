package dev.espalier.inspector.internal.engines.artemis;

import com.artemis.ComponentManager;
import com.artemis.World;
import com.artemis.utils.ShortBag;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Counts entities by composition, so that the sizes of all pools cost one pass. Artemis keeps no such counts. */
final class ArtemisEntityCounts {
    private static final Field COMPOSITIONS = EngineReflection.field(ComponentManager.class, "entityToIdentity");

    private final ShortBag compositions;
    private int[] counts = new int[64];
    private int[] examples = new int[64];
    private boolean taken;

    ArtemisEntityCounts(World world) {
        compositions = (ShortBag) EngineReflection.get(COMPOSITIONS, world.getComponentManager());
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
        for (int composition = 1; composition < counts.length; composition++) {
            if (counts[composition] > 0 && test.test(examples[composition])) {
                total += counts[composition];
            }
        }
        return total;
    }

    private void take() {
        Arrays.fill(counts, 0);
        // A bare loop is quick even before it is compiled. An unused id counts as having no components.
        short[] byId = compositions.getData();
        for (int id = 0; id < byId.length; id++) {
            int composition = byId[id];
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
