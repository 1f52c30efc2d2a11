package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.FamilyOnRemove;
import com.github.quillraven.fleks.IteratingSystem;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.collection.BitArray;
import dev.espalier.ecs.internal.access.ComponentFilter;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.engines.common.ForeignWorldHolder;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kotlin.Unit;
import kotlin.jvm.functions.Function2;
import org.jspecify.annotations.Nullable;

/** Accesses a world's families, and adds one of the agent's own, which Fleks then tells of every change. */
final class FleksFamilies {
    private static final Field ALL_OF = EngineReflection.field(Family.class, "allOf");
    private static final Field NONE_OF = EngineReflection.field(Family.class, "noneOf");
    private static final Field ANY_OF = EngineReflection.field(Family.class, "anyOf");
    private static final Field ADD_HOOK = EngineReflection.field(Family.class, "addHook");
    private static final Field REMOVE_HOOK = EngineReflection.field(Family.class, "removeHook");
    private static final Field ITERATING = EngineReflection.field(Family.class, "isIterating");
    private static final Method MATCHES = Arrays.stream(Family.class.getDeclaredMethods())
            .filter(method -> method.getName().startsWith("contains")
                    && Arrays.equals(method.getParameterTypes(), new Class<?>[] {BitArray.class}))
            .findFirst()
            .orElseThrow();

    /** In releases that have this, every family has a hook, which calls the configured one and those of the systems. */
    private static final @Nullable Field CONFIGURED_HOOKS =
            EngineReflection.fieldIfAny(World.class, "worldCfgFamilyRemoveHooks");

    private final World world;

    /** Matches no entity, so it holds none and its hook is never called. */
    final Family own;

    /** A hook that only keeps the agent's view of the world reachable for as long as the world is. */
    private record Anchor(ForeignWorldHolder holder) implements Function2<World, Entity, Unit> {
        @Override
        public Unit invoke(World world, Entity entity) {
            return Unit.INSTANCE;
        }
    }

    FleksFamilies(World world) {
        this.world = world;
        own = new Family(null, null, new BitArray(0), world, world.getEntityService());
    }

    /** The agent's family comes first, so that it hears of a change even if one of the game's hooks throws. */
    void join(ForeignWorldHolder holder) {
        ReflectiveFields.set(ADD_HOOK, own, new Anchor(holder));
        world.setAllFamilies(Stream.concat(Stream.of(own), games().stream()).toArray(Family[]::new));
    }

    void leave() {
        world.setAllFamilies(games().toArray(Family[]::new));
    }

    /** Leaves out the family of an earlier attach too. Fleks refuses a game's family that names no type. */
    List<Family> games() {
        return Arrays.stream(world.getAllFamilies())
                .filter(family -> Stream.of(ALL_OF, NONE_OF, ANY_OF)
                        .anyMatch(terms ->
                                ReflectiveFields.get(terms, family) instanceof BitArray bits && bits.isNotEmpty()))
                .toList();
    }

    /** Does what a family's {@code forEach} leaves undone when an exception ends it. */
    void endIterations() {
        for (Family family : world.getAllFamilies()) {
            ReflectiveFields.set(ITERATING, family, false);
        }
    }

    /** The families with a hook for removals that an entity would leave if one bit of its mask changed. */
    List<Family> watchedAndLeft(BitArray mask, int bit, boolean adding) {
        BitArray next = new BitArray(0);
        next.setBits(mask.getBits().clone());
        if (adding) {
            next.set(bit);
        } else {
            next.clear(bit);
        }
        return games().stream()
                .filter(family -> matches(family, mask) && !matches(family, next) && hasRemoveHook(family))
                .toList();
    }

    private static boolean matches(Family family, BitArray mask) {
        return Boolean.TRUE.equals(EngineReflection.call(MATCHES, family, mask));
    }

    /** Null if the family needs a type that no entity has had yet, whose class is therefore unknown. */
    static @Nullable ComponentFilter filterOf(Family family, List<FleksPool> pools) {
        List<Class<?>> all = listed(ALL_OF, family, pools);
        List<Class<?>> any = listed(ANY_OF, family, pools);
        boolean known = all.size() == count(ALL_OF, family) && (count(ANY_OF, family) == 0 || !any.isEmpty());
        return known ? ComponentFilter.of(all, any, listed(NONE_OF, family, pools)) : null;
    }

    private static long count(Field terms, Family family) {
        return ReflectiveFields.get(terms, family) instanceof BitArray bits
                ? Arrays.stream(bits.getBits()).map(Long::bitCount).sum()
                : 0;
    }

    private static List<Class<?>> listed(Field terms, Family family, List<FleksPool> pools) {
        return pools.stream()
                .filter(pool -> pool.bit() >= 0
                        && ReflectiveFields.get(terms, family) instanceof BitArray bits
                        && bits.get(pool.bit()))
                .<Class<?>>map(pool -> pool.shown)
                .toList();
    }

    static boolean needs(Family family, int bit) {
        return Stream.of(ALL_OF, ANY_OF)
                .anyMatch(terms -> ReflectiveFields.get(terms, family) instanceof BitArray bits && bits.get(bit));
    }

    private boolean hasRemoveHook(Family family) {
        if (CONFIGURED_HOOKS == null) {
            return ReflectiveFields.get(REMOVE_HOOK, family) != null;
        }
        return ((Map<?, ?>) EngineReflection.get(CONFIGURED_HOOKS, world)).get(family) != null
                || world.getSystems().stream()
                        .anyMatch(system -> system instanceof FamilyOnRemove
                                && system instanceof IteratingSystem iterating
                                && iterating.getFamily().equals(family));
    }
}
