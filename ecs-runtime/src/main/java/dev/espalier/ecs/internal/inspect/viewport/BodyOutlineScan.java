package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.bodies.BodyHolders;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.mapping.BodyModel;
import dev.espalier.reflect.internal.mapping.ObjectMatcher;
import dev.espalier.reflect.internal.mapping.ObjectPathAccess;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyReader;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyValidator;
import dev.espalier.reflect.internal.mapping.library.box2d.Box2dObjects;
import dev.espalier.reflect.internal.mapping.library.box2d.JointDefinition;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies out the bodies that components hold, and then the other active bodies of their physics worlds. */
final class BodyOutlineScan {
    private static final int MAX_BODIES = 5_000;
    private static final int MAX_DEPTH = 2;
    private static final int BODIES_BETWEEN_CLOCKS = 32;

    /** A place in which a pool's components have a body. */
    private record Source(PoolAccess pool, FieldPath path) {}

    /** A body's value in a file, which is decoded off the world's thread. */
    private record Stored(long entity, Source source, Value.Struct value) {}

    private final List<BodyOutline> outlines = new ArrayList<>();
    private final List<Stored> stored = new ArrayList<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Object> worlds = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Object> unlistedWorlds = new ArrayDeque<>();
    private final Deque<Object> others = new ArrayDeque<>();
    private final Deque<Source> sources = new ArrayDeque<>();
    private int slot;

    /** A larger pool comes first, since a body that two components hold is more likely its own. */
    void survey(WorldAccess world, Schema schema) {
        if (schema.find(Box2dObjects.BODY) != null) {
            world.pools().stream()
                    .filter(pool -> pool.size() > 0)
                    .sorted(Comparator.comparingInt(PoolAccess::size).reversed())
                    .forEach(pool -> findSources(schema, pool, pool.type(), FieldPath.root()));
        }
    }

    private void findSources(Schema schema, PoolAccess pool, @Nullable TypeDef type, FieldPath path) {
        if (type != null && type.name().equals(Box2dObjects.BODY) && type.form() == TypeDef.Form.STRUCT) {
            sources.add(new Source(pool, path));
        } else if (type != null && path.steps().size() < MAX_DEPTH) {
            type.fields()
                    .forEach(field -> findSources(
                            schema,
                            pool,
                            KindQueries.typeOf(schema, schema.bare(field.kind())),
                            path.key(field.name())));
        }
    }

    /** Continues until the deadline, and returns whether it reached the end. */
    boolean step(WorldAccess world, long deadline) {
        for (int turn = 1; outlines.size() + stored.size() < MAX_BODIES; turn++) {
            if (!sources.isEmpty()) {
                nextHeld(world, sources.getFirst());
            } else if (!others.isEmpty()) {
                add(HandleBits.NONE, "", FieldPath.root(), others.remove());
            } else if (!unlistedWorlds.isEmpty()) {
                others.addAll(Box2dObjects.bodiesOf(unlistedWorlds.remove()));
            } else {
                break;
            }
            if (turn % BODIES_BETWEEN_CLOCKS == 0 && System.nanoTime() - deadline > 0) {
                return false;
            }
        }
        return true;
    }

    private void nextHeld(WorldAccess world, Source source) {
        long entity = source.pool.next(slot);
        slot = entity == HandleBits.NONE ? 0 : HandleBits.index(entity) + 1;
        if (entity == HandleBits.NONE) {
            sources.remove();
        } else if (source.pool.javaType() == null) {
            if (ViewportValues.read(source.pool, entity, source.path) instanceof Value.Struct value
                    && value.has("position")) {
                stored.add(new Stored(entity, source, value));
            }
        } else {
            ObjectMatcher.Match held = find(world, source, entity);
            if (held != null
                    && held.model() instanceof BodyModel model
                    && !BodyHolders.namesOtherHolder(world, entity, held.object(), model)) {
                add(entity, source.pool.type().name(), source.path, held.object());
            }
        }
    }

    private static ObjectMatcher.@Nullable Match find(WorldAccess world, Source source, long entity) {
        try {
            return ObjectPathAccess.find(world.modelOf(source.pool), source.pool.raw(entity), source.path);
        } catch (ValueException behindNull) {
            return null;
        }
    }

    private void add(long entity, String component, FieldPath path, Object body) {
        if (Box2dObjects.whyUnusable(body) != null || !seen.add(body)) {
            return;
        }
        if (worlds.add(Box2dObjects.worldOf(body))) {
            unlistedWorlds.add(Box2dObjects.worldOf(body));
        }
        BodyState state = BodyReader.readOutline(body);
        if (state.active || entity != HandleBits.NONE) {
            outlines.add(BodyOutline.of(entity, component, path, state, JointDefinition.linesFrom(body)));
        }
    }

    void finish(ByteWriter out, ViewportStringTable strings) {
        Registry registry = stored.isEmpty() ? null : new Registry();
        for (Stored each : stored) {
            BodyState state = decode(Objects.requireNonNull(registry), each.value);
            if (state != null) {
                outlines.add(BodyOutline.of(
                        each.entity, each.source.pool.type().name(), each.source.path, state, List.of()));
            }
        }
        outlines.forEach(outline -> outline.write(out, strings));
    }

    /** Null for a value that Box2D would not take. User data is left out, since its classes are the game's. */
    private static @Nullable BodyState decode(Registry registry, Value.Struct value) {
        try {
            List<Value> fixtures = value.get("fixtures").asList().stream()
                    .<Value>map(fixture -> fixture.asStruct().without("userData"))
                    .toList();
            BodyState state = registry.type(BodyState.class)
                    .fromValue(value.without("userData").with("fixtures", Value.items(fixtures)), null);
            BodyValidator.check(new BodyState(), state);
            return state;
        } catch (ValueException malformed) {
            return null;
        }
    }
}
