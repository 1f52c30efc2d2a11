package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.ui.Image;
import com.badlogic.gdx.scenes.scene2d.ui.Widget;
import com.badlogic.gdx.scenes.scene2d.ui.WidgetGroup;
import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import dev.espalier.inspector.internal.agent.hooks.AskedWorld;
import dev.espalier.inspector.internal.engines.common.EntityLookups;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Knows, through one frame, who owns what is drawn next: the actor that is drawing, or else the entity whose component
 * was looked up last. The start or end of a system, an actor or a tile layer forgets that entity. On the game's thread.
 */
final class DrawOwnerTracker {
    /** The source of a look-up in Espalier's own runtime, whose id is the handle itself. */
    private static final Object HANDLE = new Object();

    private final EntityLookups lookups = EntityLookups.watch();
    private final DrawOwnerLog log;
    private final AskedWorld asked;
    private final @Nullable ForeignWorld foreign;
    private final boolean onThisThread;
    private @Nullable IdentityHashMap<Object, Long> actorHolders;

    private @Nullable String system;
    private @Nullable Actor actor;
    private long actorEntity;
    private int tileLayer;
    private boolean text;
    private @Nullable SourcePlace place;
    private boolean contextChanged;

    /** Starts to follow a world. One that ticks on another thread is left alone, so its entities own nothing. */
    DrawOwnerTracker(AskedWorld asked, DrawOwnerLog log) {
        this.asked = asked;
        this.log = log;
        Consumer<@Nullable String> systems = this::setSystem;
        LongConsumer handles = handle -> EntityLookups.note(HANDLE, handle);
        Map<String, Object> reply = asked.port().apply(Map.of("op", "trace", "systems", systems, "lookups", handles));
        onThisThread = Boolean.TRUE.equals(reply.get("traced"));
        foreign = onThisThread && asked.access() instanceof ForeignWorld world ? world : null;
    }

    void close() {
        EntityLookups.stopWatching();
        var unused = asked.port().apply(Map.of("op", "trace"));
    }

    private void setSystem(@Nullable String name) {
        system = name;
        beginAnew();
    }

    @Nullable
    Actor actor() {
        return actor;
    }

    void setActor(@Nullable Actor drawing) {
        actor = drawing;
        beginAnew();
    }

    void setTileLayer(int id) {
        tileLayer = id;
        beginAnew();
    }

    private void beginAnew() {
        contextChanged = true;
        lookups.forget();
    }

    void setText(boolean drawingText) {
        text = drawingText;
        contextChanged = true;
    }

    void setPlace(@Nullable SourcePlace at) {
        place = at;
        contextChanged = true;
    }

    /** A renderer has ended. Outside a system, nothing else would stop an entity from owning all that follows. */
    void rendererEnded() {
        if (system == null || (foreign != null && foreign.isEntityClass(Actor.class))) {
            lookups.forget();
        }
    }

    /** The number in the log of the owner of what is drawn now. */
    int current() {
        if (contextChanged) {
            logContext();
        }
        return log.numberOf(actor != null ? actorEntity : lookedUp());
    }

    private long lookedUp() {
        Object source = lookups.source();
        if (source == null) {
            return HandleBits.NONE;
        } else if (source == HANDLE) {
            return lookups.id();
        }
        return foreign == null
                ? DrawOwnerLog.OTHER_ENTITY
                : handleOf(foreign, foreign.adapter().slotOfLookup(source, (int) lookups.id()));
    }

    private static long handleOf(ForeignWorld world, int slot) {
        return slot >= 0 && world.entityTable().isAlive(slot)
                ? world.entityTable().handle(slot)
                : DrawOwnerLog.OTHER_ENTITY;
    }

    private void logContext() {
        contextChanged = false;
        Actor drawing = actor;
        DrawOwnerLog.Role role = tileLayer != 0
                ? DrawOwnerLog.Role.TILES
                : isWidget(drawing)
                        ? DrawOwnerLog.Role.WIDGET
                        : text ? DrawOwnerLog.Role.TEXT : DrawOwnerLog.Role.OTHER;
        if (drawing == null) {
            log.setContext(new DrawOwnerLog.Context(system, null, null, 0, tileLayer, role, place));
        } else {
            actorEntity = entityOf(drawing);
            int stage = StageRedraw.idOf(drawing.getStage());
            log.setContext(new DrawOwnerLog.Context(
                    system, drawing.getClass(), drawing.getName(), stage, tileLayer, role, place));
        }
    }

    /** Games use a plain {@code Image} as a sprite, so it counts only inside a layout. */
    private static boolean isWidget(@Nullable Actor drawing) {
        for (Actor each = drawing; each != null; each = each.getParent()) {
            if (each instanceof WidgetGroup || (each instanceof Widget && !(each instanceof Image))) {
                return true;
            }
        }
        return false;
    }

    /** The actor itself in the application's own world; in an ECS world, the entity that holds it or a parent of it. */
    private long entityOf(Actor drawing) {
        if (foreign != null && foreign.isEntityClass(Actor.class)) {
            return handleOf(foreign, foreign.adapter().slotOf(drawing));
        }
        for (Actor each = drawing; each != null && onThisThread; each = each.getParent()) {
            Long holder = actorHolders().get(each);
            if (holder != null) {
                return holder;
            }
        }
        return HandleBits.NONE;
    }

    private IdentityHashMap<Object, Long> actorHolders() {
        if (actorHolders == null) {
            IdentityHashMap<Object, Long> found = new IdentityHashMap<>();
            // An actor that several entities refer to, such as the group that they all lie in, is none of theirs.
            ObjLongConsumer<Object> each =
                    (held, entity) -> found.merge(held, entity, (one, other) -> one.equals(other) ? one : 0L);
            var unused = asked.port().apply(Map.of("op", "held", "type", Actor.class, "each", each));
            actorHolders = found;
        }
        return actorHolders;
    }
}
