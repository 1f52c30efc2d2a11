package dev.espalier.inspector.internal.gdx.scene2d;

import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Stage;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.gdx.entities.ComponentMirror;
import dev.espalier.inspector.internal.gdx.entities.GdxEntity;
import dev.espalier.inspector.internal.gdx.entities.GdxEntityIndex;
import dev.espalier.inspector.internal.gdx.entities.GdxLabels;
import dev.espalier.inspector.internal.gdx.entities.GdxRoot;
import dev.espalier.inspector.internal.gdx.entities.MirrorColumn;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an entity for each actor of the stages in use. It looks only at the actors that have joined or left a stage, so
 * a frame in which none has costs nothing. One that leaves and returns within a frame keeps its handle.
 */
public final class StageTracker {
    private final GdxEntityIndex index;
    private final Queue<Object> moved = new ArrayDeque<>();
    private final Consumer<Object> noteIfNew;
    private final ActorDuplicator duplicator = new ActorDuplicator();
    private final Map<Class<?>, MirrorColumn> libraryColumns = new HashMap<>();
    private final Map<Class<?>, List<MirrorColumn>> columnsByClass = new HashMap<>();
    private final Set<String> names =
            new HashSet<>(Set.of("Actor", "Label", "Button", "TextField", "ProgressBar", "Body", "PhysicsWorld"));

    public StageTracker(GdxEntityIndex index) {
        this.index = index;
        noteIfNew = child -> {
            if (index.find(child) == null) {
                moved.add(child);
            }
        };
        ActorComponents.MIRRORS.forEach((type, mirror) -> libraryColumns.put(type, index.declare(mirror)));
    }

    /** Loads the classes that the first stage needs. Not on the game's thread. */
    public static void preload() {
        EngineReflection.preload(
                StageTracker.class,
                StageRoot.class,
                ActorComponents.class,
                OwnFieldsMirror.class,
                MirrorClassLoader.class);
    }

    /** The game draws or updates this stage. */
    public void used(Object used) {
        Stage stage = (Stage) used;
        GdxRoot root = index.rootOf(stage);
        if (root != null && root.top() != stage.getRoot()) {
            index.removeRoot(root);
            root = null;
        }
        if (root == null) {
            root = new StageRoot(stage);
            index.addRoot(root);
            moved.add(root.top());
        }
        root.markUsed();
    }

    /** An actor is about to get this stage, or none. Any thread, which {@code onGameThread} tells. */
    public void moving(Object actor, @Nullable Object stage, boolean onGameThread) {
        GdxRoot from = index.rootOf(((Actor) actor).getStage());
        GdxRoot to = index.rootOf(stage);
        if (onGameThread) {
            if (from != null || to != null || index.find(actor) != null) {
                moved.add(actor);
            }
            return;
        }
        if (from != null) {
            from.markOutdated();
        }
        if (to != null) {
            to.markOutdated();
        }
    }

    /** Copies an entity's actor, and gives the slot of the copy, which is on no stage yet. */
    public int addCopyOf(GdxEntity original) {
        if (!(original.object() instanceof Actor actor)
                || actor == original.root().top()) {
            throw GdxRoot.refusal("only an actor can be duplicated, since the game would not know a new stage or body");
        }
        Actor copy = duplicator.copyOf(actor);
        index.add(copy, original.root(), columnsOf(copy.getClass()));
        return index.slotOf(copy);
    }

    /** Brings the entities up to date, for about this long at most. Returns whether that is done. */
    public boolean catchUp(long nanos) {
        duplicator.forget();
        long start = moved.isEmpty() ? 0 : System.nanoTime();
        for (int count = 1; !moved.isEmpty(); count++) {
            if (count % 256 == 0 && System.nanoTime() - start > nanos) {
                return false;
            }
            update((Actor) moved.remove());
        }
        return true;
    }

    private void update(Actor actor) {
        GdxEntity entity = index.find(actor);
        if (!(index.rootOf(actor.getStage()) instanceof StageRoot root && root.holds(actor))) {
            if (entity != null && !index.isDeleted(entity)) {
                index.remove(entity);
            }
            return;
        }
        if (entity != null && !index.isDeleted(entity)) {
            index.setRoot(entity, root);
            return;
        }
        if (entity != null) {
            // The game has added a deleted actor again, so undo must not.
            index.remove(entity);
        }
        index.add(actor, root, columnsOf(actor.getClass()));
        root.eachChild(actor, noteIfNew);
    }

    /** A component for each class of the actor's, from {@code Actor} down, that has something to show. */
    private List<MirrorColumn> columnsOf(Class<?> type) {
        List<MirrorColumn> known = columnsByClass.get(type);
        if (known == null) {
            known = new ArrayList<>(type == Actor.class ? List.of() : columnsOf(type.getSuperclass()));
            ComponentMirror own = type.getName().startsWith("com.badlogic.gdx.") ? null : ownMirror(type);
            MirrorColumn column = own != null ? index.declare(own) : libraryColumns.get(type);
            if (column != null) {
                known.add(column);
            }
            columnsByClass.put(type, known);
        }
        return known;
    }

    private @Nullable ComponentMirror ownMirror(Class<?> type) {
        List<Field> fields = OwnFieldsMirror.fieldsOf(type);
        boolean anonymous = type.getName().matches(".*\\$\\d+");
        if (anonymous && fields.isEmpty()) {
            return null;
        }
        // The class's full name is taken: it names the type of a reference to such an actor.
        String wanted = anonymous ? "Anonymous" + GdxLabels.shortName(type) : GdxLabels.shortName(type);
        String name = wanted;
        for (int number = 2; !names.add(name); number++) {
            name = wanted + number;
        }
        return new OwnFieldsMirror(type, fields, name);
    }
}
