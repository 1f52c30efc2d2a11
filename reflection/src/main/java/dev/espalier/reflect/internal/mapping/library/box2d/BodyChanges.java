package dev.espalier.reflect.internal.mapping.library.box2d;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one change to an ECS world does to bodies, and how to roll that back. Decoding or copying a component builds a
 * real body, so it is possible only on a thread that has such a change open.
 */
public final class BodyChanges {
    private static final ThreadLocal<@Nullable BodyChanges> OPEN = new ThreadLocal<>();

    /** What only the ECS world knows. */
    public interface Context {
        /** The physics world for a body that is built from a value; throws {@link ValueException} if there is none. */
        Object physicsWorld();

        /** Whether the game still uses a physics world that a body once had. */
        boolean isInUse(Object physicsWorld);

        /** Whether some component declares and holds this body, so that a copy may refer to it. */
        boolean hasHolder(Object body);

        /** Whether a component or a system holds this object, so that it must not be freed. */
        boolean isHeld(Object object);
    }

    private final Context context;
    private final Deque<Runnable> rollback = new ArrayDeque<>(0);
    private final List<Object> placed = new ArrayList<>(0);
    private @Nullable Set<Object> editable;
    private Set<Object> copied = Set.of();
    private boolean detachesCopies;
    private boolean rollingBack;

    public BodyChanges(Context context) {
        this.context = context;
    }

    public static @Nullable BodyChanges current() {
        return OPEN.get();
    }

    /** Makes this the thread's open change, or none, and returns the one that was. */
    public static @Nullable BodyChanges open(@Nullable BodyChanges changes) {
        BodyChanges outer = OPEN.get();
        OPEN.set(changes);
        return outer;
    }

    public Context context() {
        return context;
    }

    /** Runs an edit that may change these bodies, and neither change nor build any other. */
    public <T> T editing(Set<Object> bodies, Supplier<T> edit) {
        Set<Object> outer = editable;
        editable = bodies;
        try {
            return edit.get();
        } finally {
            editable = outer;
        }
    }

    /**
     * Says which bodies the following copies duplicate. They share any other.
     *
     * @param detached whether the copies only keep a definition, from which a copy of them builds a body
     */
    public void copying(Set<Object> bodies, boolean detached) {
        copied = bodies;
        detachesCopies = detached;
    }

    public boolean duplicates(Object body) {
        return copied.contains(body) || DetachedBodies.stateOf(body) != null;
    }

    public boolean detachesCopies() {
        return detachesCopies;
    }

    /** A new body with nothing set, for {@link #fill}. Without a physics world it is put in the game's only one. */
    public Object create(@Nullable Object physicsWorld) {
        if (editable != null) {
            throw problem(
                    "an edit of a field cannot build a body; add a component that has one, or duplicate an entity");
        }
        Object world = physicsWorld != null ? physicsWorld : context.physicsWorld();
        String why = PhysicsWorldStatus.whyUnusable(world);
        if (why != null) {
            throw problem("the body cannot be built: " + why);
        }
        Object body = BodyWriter.create(world);
        onRollback(() -> Box2dCalls.call(world, "destroyBody", body));
        notePlaced(body);
        return body;
    }

    /** A game that has let go of a physics world may have disposed of it unseen, and will not step it again. */
    public void requireInUse(Object physicsWorld) {
        if (!context.isInUse(physicsWorld)) {
            throw problem("the body cannot be built: the game no longer uses its physics world");
        }
    }

    /** Writes a new body. A state that was read from a body need not be {@code checked}. */
    public static void fill(Object created, BodyState state, boolean checked) {
        BodyState blank = BodyReader.read(created);
        if (checked) {
            BodyValidator.check(blank, state);
        }
        BodyWriter.write(created, blank, state);
    }

    /** Checks and writes a body that is usable, which wakes it unless the edit is what puts it to sleep. */
    public static void edit(Object body, BodyState next) {
        BodyChanges changes = current();
        BodyState now = BodyReader.read(body);
        if (changes == null || !changes.rollingBack) {
            BodyValidator.check(now, next);
            BodyValidator.checkEffect(now, next);
            // Box2D asserts that the body which a mouse joint pulls has enough mass.
            if (BodyWriter.changesMass(now, next)
                    && JointDefinition.jointsOf(body).stream()
                            .map(JointDefinition::kindOf)
                            .anyMatch("MouseJoint"::equals)) {
                throw problem("the type and the mass of a body cannot change while it has a mouse joint");
            }
        }
        if (changes != null && !changes.rollingBack) {
            changes.permit(body, now, next);
            changes.onRollback(() -> BodyWriter.write(body, BodyReader.read(body), now));
        }
        next.awake |= !now.awake;
        boolean materialChanged = false;
        for (int i = 0; i < Math.min(now.fixtures.size(), next.fixtures.size()); i++) {
            materialChanged |= now.fixtures.get(i).friction != next.fixtures.get(i).friction
                    || now.fixtures.get(i).restitution != next.fixtures.get(i).restitution;
        }
        if (next.awake) {
            BodyWriter.disturbNeighbours(body, materialChanged);
        }
        BodyWriter.write(body, now, next);
    }

    private void permit(Object body, BodyState now, BodyState next) {
        if (editable != null && !editable.contains(body)) {
            throw problem("this body is not the entity's own: the game has replaced it, or it is another entity's");
        }
        if (FixtureWriter.destroyedBy(body, now.fixtures, next.fixtures).stream()
                .anyMatch(context::isHeld)) {
            throw new ValueException(
                    FieldPath.root().key("fixtures"), "this would destroy a fixture that the game still refers to");
        }
    }

    public void onRollback(Runnable step) {
        rollback.push(step);
    }

    void notePlaced(Object body) {
        placed.add(body);
        onRollback(() -> placed.remove(placed.size() - 1));
    }

    /** The bodies that this change has built or brought back. */
    public List<Object> placed() {
        return placed;
    }

    /** A point for {@link #rollBackTo}. */
    public int mark() {
        return rollback.size();
    }

    /** A write in one of these steps puts back what a body had before, and so is not checked. */
    public void rollBackTo(int mark) {
        rollingBack = true;
        while (rollback.size() > mark) {
            rollback.pop().run();
        }
        rollingBack = false;
    }

    static ValueException problem(String text) {
        return new ValueException(FieldPath.root(), text);
    }
}
