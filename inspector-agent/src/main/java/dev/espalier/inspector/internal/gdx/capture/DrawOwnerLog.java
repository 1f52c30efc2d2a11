package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.ui.Image;
import com.badlogic.gdx.scenes.scene2d.ui.Widget;
import com.badlogic.gdx.scenes.scene2d.ui.WidgetGroup;
import dev.espalier.ecs.internal.inspect.picture.DrawOwner;
import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.engines.common.EntityLookups;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the owners of a frame's shapes as they come. An entity is noted as the engine's look-up had it, and gets its
 * handle at the frame's end. Owner 0 is nobody.
 */
final class DrawOwnerLog {
    /** What changes less often than the entity. */
    private record Context(
            @Nullable String system,
            @Nullable Actor actor,
            int tileLayer,
            boolean text,
            @Nullable SourcePlace at) {
        static final Context NONE = new Context(null, null, 0, false, null);
    }

    /** What an owner suggests about the layer that its shapes belong to. */
    enum Role {
        WIDGET,
        TEXT,
        OTHER,
        ENTITY,
        TILES
    }

    private record ActorFacts(long entity, @Nullable String name, Class<?> type, boolean widget) {}

    private final Map<Actor, ActorFacts> actors = new IdentityHashMap<>();
    private Context[] contexts = {Context.NONE};
    private @Nullable Object[] sources = new Object[1];
    private long[] entities = new long[1];
    private int count = 1;
    private Context context = Context.NONE;

    void setSystem(@Nullable String system) {
        context = new Context(system, context.actor, context.tileLayer, context.text, null);
        EntityLookups.forget();
    }

    @Nullable
    Actor actor() {
        return context.actor;
    }

    void setActor(@Nullable Actor actor) {
        context = new Context(context.system, actor, context.tileLayer, context.text, null);
        EntityLookups.forget();
    }

    void setTileLayer(int id) {
        context = new Context(context.system, context.actor, id, context.text, null);
        EntityLookups.forget();
    }

    void setText(boolean text) {
        context = new Context(context.system, context.actor, context.tileLayer, text, null);
    }

    void setPlace(@Nullable SourcePlace at) {
        if (!Objects.equals(at, context.at)) {
            context = new Context(context.system, context.actor, context.tileLayer, context.text, at);
        }
    }

    /** A renderer has ended. Outside a system, nothing else would stop an entity from owning all that follows. */
    void rendererEnded() {
        if (context.system == null) {
            EntityLookups.forget();
        }
    }

    /** The number of the owner of what is drawn now. */
    @SuppressWarnings("ReferenceEquality") // An equal context costs only another number.
    int current() {
        Object source = EntityLookups.source();
        long entity = EntityLookups.id();
        int last = count - 1;
        if (entity == entities[last] && source == sources[last] && context == contexts[last]) {
            return last;
        }
        if (count == entities.length && !grow()) {
            return 0;
        }
        contexts[count] = context;
        sources[count] = source;
        entities[count] = entity;
        return count++;
    }

    private boolean grow() {
        // One more than there can be shapes, and as many again for draws that came to nothing.
        int length = Math.min(Math.max(256, count * 2), 2 * FrameRecording.MAX_SHAPES);
        if (length > count) {
            contexts = Arrays.copyOf(contexts, length);
            sources = Arrays.copyOf(sources, length);
            entities = Arrays.copyOf(entities, length);
        }
        return length > count;
    }

    /** Reads all that is needed of the game's objects. It is the last thing to be done on the game's thread. */
    void resolve(DrawOwnerResolver world) {
        for (int owner = 1; owner < count; owner++) {
            Actor actor = contexts[owner].actor;
            Object source = sources[owner];
            if (actor != null) {
                entities[owner] = factsOf(actor, world).entity;
            } else {
                entities[owner] = source == null ? HandleBits.NONE : world.entityOf(source, entities[owner]);
            }
        }
    }

    private ActorFacts factsOf(Actor actor, DrawOwnerResolver world) {
        ActorFacts facts = actors.get(actor);
        if (facts == null) {
            facts = new ActorFacts(world.entityOf(actor), actor.getName(), actor.getClass(), isWidget(actor));
            actors.put(actor, facts);
        }
        return facts;
    }

    /** Games use a plain {@code Image} as a sprite, so it counts only inside a layout. */
    private static boolean isWidget(Actor actor) {
        for (Actor each = actor; each != null; each = each.getParent()) {
            if (each instanceof WidgetGroup || (each instanceof Widget && !(each instanceof Image))) {
                return true;
            }
        }
        return false;
    }

    List<DrawOwner> toList() {
        List<DrawOwner> owners = new ArrayList<>(count);
        for (int owner = 0; owner < count; owner++) {
            Context at = contexts[owner];
            ActorFacts actor = actors.get(at.actor);
            String label =
                    actor == null ? null : actor.name != null ? actor.name : EngineReflection.labelOf(actor.type);
            owners.add(new DrawOwner(entities[owner], at.system, label, at.tileLayer, at.at));
        }
        return owners;
    }

    Role roleOf(int owner) {
        Context at = contexts[owner];
        ActorFacts actor = at.actor == null ? null : actors.get(at.actor);
        if (at.tileLayer != 0) {
            return Role.TILES;
        } else if (actor != null && actor.widget) {
            return Role.WIDGET;
        } else if (at.text) {
            return Role.TEXT;
        }
        return actor == null && sources[owner] != null ? Role.ENTITY : Role.OTHER;
    }

    void clear() {
        Arrays.fill(contexts, 1, count, Context.NONE);
        Arrays.fill(sources, 1, count, null);
        actors.clear();
        count = 1;
        context = Context.NONE;
    }
}
