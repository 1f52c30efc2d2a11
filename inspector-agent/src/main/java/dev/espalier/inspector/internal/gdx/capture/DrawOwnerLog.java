package dev.espalier.inspector.internal.gdx.capture;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawOwner;
import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers the owners of a frame's shapes as they come. Owner 0 is nobody. It holds none of the game's objects. */
final class DrawOwnerLog {
    /** Stands for an entity that is not of the world that was asked. */
    static final long OTHER_ENTITY = -1;

    /**
     * What changes less often than the entity.
     *
     * @param actor the class of the actor that is drawing
     * @param stage that actor's {@link StageRedraw#idOf}
     */
    record Context(
            @Nullable String system,
            @Nullable Class<?> actor,
            @Nullable String actorName,
            int stage,
            int tileLayer,
            Role role,
            @Nullable SourcePlace at) {
        static final Context NONE = new Context(null, null, null, 0, 0, Role.OTHER, null);
    }

    /** What an owner suggests about the layer that its shapes belong to. */
    enum Role {
        WIDGET,
        TEXT,
        OTHER,
        ENTITY,
        TILES
    }

    private final List<Context> contexts = new ArrayList<>(List.of(Context.NONE));
    private int[] contextOf = new int[1];
    private long[] entities = new long[1];
    private int count = 1;
    private int context;

    /** Applies to the owners from here on. */
    void setContext(Context next) {
        if (count < FrameRecording.MAX_OWNERS && !next.equals(contexts.get(context))) {
            context = contexts.size();
            contexts.add(next);
        }
    }

    /** The number of the owner that is this entity in the present context. */
    int numberOf(long entity) {
        int last = count - 1;
        if (entity == entities[last] && context == contextOf[last]) {
            return last;
        }
        if (count == entities.length && !grow()) {
            return 0;
        }
        contextOf[count] = context;
        entities[count] = entity;
        return count++;
    }

    private boolean grow() {
        int length = Math.min(Math.max(256, count * 2), FrameRecording.MAX_OWNERS);
        if (length > count) {
            contextOf = Arrays.copyOf(contextOf, length);
            entities = Arrays.copyOf(entities, length);
        }
        return length > count;
    }

    List<DrawOwner> toList() {
        List<DrawOwner> owners = new ArrayList<>(count);
        for (int owner = 0; owner < count; owner++) {
            Context at = contexts.get(contextOf[owner]);
            String actor = at.actor == null || at.actorName != null ? at.actorName : EngineReflection.labelOf(at.actor);
            long entity = entities[owner] == OTHER_ENTITY ? HandleBits.NONE : entities[owner];
            owners.add(new DrawOwner(entity, at.system, actor, at.tileLayer, at.at));
        }
        return owners;
    }

    /** For each batch, the stage that drew it. */
    int[] stagesOf(List<DrawBatch> batches) {
        return batches.stream()
                .map(DrawBatch::shapes)
                .mapToInt(shapes -> shapes.count() == 0 ? 0 : contexts.get(contextOf[shapes.owner(0)]).stage)
                .toArray();
    }

    Role roleOf(int owner) {
        Context at = contexts.get(contextOf[owner]);
        return at.role == Role.OTHER && at.actor == null && entities[owner] != HandleBits.NONE ? Role.ENTITY : at.role;
    }

    void clear() {
        contexts.subList(1, contexts.size()).clear();
        count = 1;
        context = 0;
    }
}
