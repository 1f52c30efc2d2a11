package dev.espalier.inspector.internal.gdx;

import com.badlogic.gdx.scenes.scene2d.Actor;
import dev.espalier.ecs.bulk.Column;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.inspector.internal.agent.hooks.ApplicationEdits;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.engines.common.EngineAdapter;
import dev.espalier.inspector.internal.engines.common.EntityCopier;
import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import dev.espalier.inspector.internal.engines.common.ForeignWorldHolder;
import dev.espalier.inspector.internal.gdx.box2d.PhysicsTracker;
import dev.espalier.inspector.internal.gdx.entities.GdxEntityIndex;
import dev.espalier.inspector.internal.gdx.entities.GdxHierarchy;
import dev.espalier.inspector.internal.gdx.entities.GdxRoot;
import dev.espalier.inspector.internal.gdx.scene2d.StageTracker;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The adapter for a libGDX application, whose entities are the actors and bodies that it is using. */
final class GdxAdapter implements EngineAdapter, EntityCopier {
    final GdxEntityIndex index;
    final StageTracker stages;
    final GdxFrame frame;
    private final @Nullable PhysicsTracker physics;
    private final GdxHooks hooks;
    private final GdxHierarchy hierarchy;
    private final GdxListingDelay listing;
    private final Thread thread = Thread.currentThread();
    private boolean served;

    GdxAdapter(GdxHooks hooks, ForeignEntityTable table, boolean hasBox2d) {
        this.hooks = hooks;
        index = new GdxEntityIndex(table);
        hierarchy = new GdxHierarchy(index);
        stages = new StageTracker(index);
        physics = hasBox2d ? new PhysicsTracker(index) : null;
        frame = hooks.newFrame(index);
        listing = new GdxListingDelay(frame.hasWindow());
    }

    /** Only for the hooks in Box2D. */
    PhysicsTracker physics() {
        return Objects.requireNonNull(physics);
    }

    /** Any thread. */
    boolean isGameThread() {
        return Thread.currentThread() == thread;
    }

    @Override
    public String engine() {
        return RunningWorld.GDX;
    }

    @Override
    public void follow(ForeignWorldHolder holder) {
        hooks.keep(holder);
        frame.follow(Objects.requireNonNull(holder.world()));
        ApplicationEdits.follow(Objects.requireNonNull(holder.world()));
    }

    @Override
    public void unfollow() {
        frame.leave();
    }

    @Override
    public boolean catchUp(Consumer<Class<?>> classes) {
        index.removeOutdated();
        boolean complete = stages.catchUp(served ? Long.MAX_VALUE : LISTING_NANOS);
        index.catchUp(classes);
        served = served || (complete && listing.isOver(!index.isEmpty()));
        return served;
    }

    @Override
    public boolean owns(Object part) {
        return part == hooks;
    }

    @Override
    public boolean isComponent(Class<?> type) {
        return index.column(type) != null;
    }

    @Override
    public List<Object> components(int slot) {
        return index.components(slot);
    }

    @Override
    public List<Class<?>> watchedWith(int slot, Class<?> changed, boolean adding) {
        throw GdxRoot.refusal("the components of an actor or a body follow from its class, so none can be "
                + (adding ? "added" : "removed"));
    }

    @Override
    public Column column(Class<?> type) {
        return Objects.requireNonNull(index.column(type));
    }

    @Override
    public HierarchyAccess hierarchy() {
        return hierarchy;
    }

    @Override
    public int reserve() {
        throw GdxRoot.refusal("only the game can make an actor or a body from nothing: one made here would lack its"
                + " listeners, its style and its owner; duplicate an actor instead");
    }

    @Override
    public int reserveCopyOf(int slot) {
        return stages.addCopyOf(index.at(slot));
    }

    @Override
    public void permitDelete(int slot) {
        index.at(slot).root().permitRemoval(index.at(slot).object());
    }

    @Override
    public void beforeDelete(int slot) {
        hierarchy.beforeDelete(slot);
    }

    @Override
    public void insert(int slot, List<Object> components) {
        index.insert(slot, components);
    }

    @Override
    public void withdraw(int slot) {
        index.withdraw(slot);
    }

    @Override
    public boolean isHeld(int slot) {
        return index.hasObject(slot);
    }

    @Override
    public void release(int slot) {
        index.release(slot);
    }

    @Override
    public Class<?> entityClass() {
        return Actor.class;
    }

    @Override
    public int slotOf(Object entity) {
        return index.slotOf(entity);
    }

    @Override
    public Object entityAt(int slot) {
        if (!index.hasObject(slot)) {
            throw new IllegalArgumentException("the actor is no longer on a stage");
        }
        return index.at(slot).object();
    }

    @Override
    public List<?> systems() {
        return frame.systems(physics != null);
    }

    @Override
    public boolean isEnabled(Object system) {
        return ((GdxSystem) system).enabled;
    }

    @Override
    public void setEnabled(Object system, boolean enabled) {
        ((GdxSystem) system).enabled = enabled;
    }
}
