package dev.espalier.inspector.internal.gdx.box2d;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.World;
import com.badlogic.gdx.utils.Array;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.engines.common.NamingField;
import dev.espalier.inspector.internal.gdx.entities.ComponentMirror;
import dev.espalier.inspector.internal.gdx.entities.GdxEntity;
import dev.espalier.inspector.internal.gdx.entities.GdxEntityIndex;
import dev.espalier.inspector.internal.gdx.entities.GdxLabels;
import dev.espalier.inspector.internal.gdx.entities.GdxRoot;
import dev.espalier.inspector.internal.gdx.entities.MirrorColumn;
import dev.espalier.reflect.annotation.StoredName;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an entity for each body of the physics worlds that the game steps on its own thread. A body's entity goes
 * before the body is freed. Box2D reuses both the object and its address, so nothing later could tell.
 */
public final class PhysicsTracker {
    private final GdxEntityIndex index;
    private final List<MirrorColumn> ofWorld;
    private final List<MirrorColumn> ofBody;

    public PhysicsTracker(GdxEntityIndex index) {
        this.index = index;
        ofWorld = List.of(index.declare(new WorldMirror()));
        ofBody = List.of(index.declare(new BodyMirror()));
    }

    /** Loads the classes that the first step needs. Not on the game's thread. */
    public static void preload() {
        EngineReflection.preload(PhysicsTracker.class);
    }

    /** The game steps this world. */
    public void used(Object used) {
        GdxRoot root = index.rootOf(used);
        if (root == null) {
            World world = (World) used;
            root = new PhysicsRoot(world);
            index.addRoot(root);
            index.add(world, root, ofWorld);
            Array<Body> bodies = new Array<>();
            world.getBodies(bodies);
            for (int i = 0; i < bodies.size; i++) {
                index.add(bodies.get(i), root, ofBody);
            }
        }
        root.markUsed();
    }

    public void created(GdxRoot root, Object body) {
        index.add(body, root, ofBody);
    }

    public void destroying(Object body) {
        GdxEntity entity = index.find(body);
        if (entity != null) {
            index.remove(entity);
        }
    }

    private final class PhysicsRoot extends GdxRoot {
        PhysicsRoot(World world) {
            super(world, world);
        }

        /** A game's own pause screen stops stepping, and its bodies are still there. */
        @Override
        protected boolean staysUnused() {
            return true;
        }

        @Override
        protected @Nullable Object parentOf(Object object) {
            return object == top() ? null : top();
        }

        @Override
        protected void eachChild(Object object, Consumer<Object> visitor) {
            if (object == top()) {
                slots().stream()
                        .mapToObj(slot -> index.at(slot).object())
                        .filter(member -> member != object)
                        .forEach(visitor);
            }
        }

        @Override
        protected String labelOf(Object object) {
            if (!(object instanceof Body body)) {
                return "Box2D";
            }
            String kind = body.getType().name().replace("Body", " body").toLowerCase(Locale.ROOT);
            Object data = body.getUserData();
            if (data == null) {
                return kind;
            }
            return GdxLabels.label(
                    data instanceof String text
                            ? text
                            : data instanceof Enum<?> constant
                                    ? constant.name()
                                    : Objects.requireNonNullElse(
                                            NamingField.describe(data), GdxLabels.shortName(data.getClass())),
                    kind);
        }

        @Override
        public void permitRemoval(Object object) {
            throw refusal("a body cannot be deleted by itself: the game may still use it, and would crash on freed"
                    + " memory; set Body.active to false instead");
        }

        @Override
        protected void move(GdxEntity entity, @Nullable Object parent, @Nullable Object next) {
            throw refusal("a body stays in its physics world, where it has no place in an order");
        }
    }

    @StoredName("PhysicsWorld")
    private static final class WorldState {
        final Vector2 gravity = new Vector2();
    }

    private static final class WorldMirror implements ComponentMirror {
        @Override
        public Class<?> type() {
            return WorldState.class;
        }

        @Override
        public Object read(Object world, @Nullable Object reused) {
            WorldState state = reused == null ? new WorldState() : (WorldState) reused;
            state.gravity.set(((World) world).getGravity());
            return state;
        }

        @Override
        public void write(Object world, Object before, Object after) {
            Vector2 gravity = ((WorldState) after).gravity;
            if (!Float.isFinite(gravity.len2())) {
                throw GdxRoot.refusal("gravity must be finite, or Box2D would abort the game");
            }
            ((World) world).setGravity(gravity);
        }
    }

    /** A body is its own component, which the registry reads and edits as it does one in a field. */
    private static final class BodyMirror implements ComponentMirror {
        @Override
        public Class<?> type() {
            return Body.class;
        }

        @Override
        public Object read(Object body, @Nullable Object reused) {
            return body;
        }

        @Override
        public void write(Object body, Object before, Object after) {
            // The edit was made on the body itself.
        }
    }
}
