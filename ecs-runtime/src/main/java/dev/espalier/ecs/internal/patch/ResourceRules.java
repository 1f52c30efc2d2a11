package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.access.bodies.BodyRemoval;
import dev.espalier.ecs.internal.access.bodies.BodyTransaction;
import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.reflect.internal.mapping.library.HeldResourceFinder;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rules for what one patch may do with components that hold something which the game frees, such as a physics body.
 */
final class ResourceRules {
    private final WorldAccess world;
    private final BodyTransaction bodies;
    private final boolean mayBeFinal;
    private final HeldResourceFinder resources = new HeldResourceFinder(this::isResource);

    /** @param mayBeFinal whether the patch may do what cannot be undone */
    ResourceRules(WorldAccess world, BodyTransaction bodies, boolean mayBeFinal) {
        this.bodies = bodies;
        this.world = world;
        this.mayBeFinal = mayBeFinal;
    }

    /** Such as {@code Physics.body holds a Body}; null if the component holds nothing of the kind. */
    @Nullable
    String heldBy(HeldComponent component) {
        return heldBy(component, resources);
    }

    private static @Nullable String heldBy(HeldComponent component, HeldResourceFinder resources) {
        Object raw = component.raw();
        HeldResourceFinder.Found found = raw == null || component.pool().javaType() == null ? null : resources.in(raw);
        return found == null || (raw != null && isRebuilt(raw, found.field()))
                ? null
                : component.pool().type().shortName() + "." + found;
    }

    /** A component with hooks has to build its transient parts whenever it is added, since a load gives it none. */
    private static boolean isRebuilt(Object component, @Nullable Field field) {
        return field != null
                && Modifier.isTransient(field.getModifiers())
                && Arrays.stream(component.getClass().getInterfaces())
                        .anyMatch(face -> face.isAnnotationPresent(PoolSetup.class));
    }

    /**
     * Checks that these components may be removed, and adds their bodies to a removal. Returns why they cannot be restored, or null if they can.
     */
    @Nullable
    String permitLoss(long entity, List<HeldComponent> components, BodyRemoval removal) {
        String lost = null;
        for (HeldComponent component : components) {
            Object raw = component.raw();
            if (raw != null && heldBy(component) != null) {
                Set<Object> restorable =
                        removal.add(bodies, entity, component.pool(), raw, field -> isRebuilt(raw, field));
                lost = lost != null ? lost : heldBy(component, lossFinder(restorable));
            }
        }
        if (lost == null && removal.lostJoint() == null) {
            return null;
        }
        String reason = describe(entity) + " " + (lost != null ? lost : "has a body with a " + removal.lostJoint())
                + ", which the game may free and undo cannot build again";
        if (!mayBeFinal) {
            throw new EcsException(
                    EcsException.Reason.IRREVERSIBLE,
                    reason + "; pass \"confirm\": true to go ahead",
                    new ValueException(FieldPath.root(), reason));
        }
        return reason;
    }

    /** Refuses to add or remove a component if a listener might then free what another of the entity's still holds. */
    void permitRegrouping(long entity, PoolAccess changed, boolean adding) {
        for (PoolAccess kept : world.watchedWith(entity, changed, adding)) {
            String held = heldBy(HeldComponent.of(kept, entity));
            if (held != null) {
                throw new EcsException(
                        EcsException.Reason.UNSUPPORTED,
                        describe(entity) + " " + held + ", which a listener of the game may free when "
                                + changed.type().shortName() + " is " + (adding ? "added" : "removed") + "; remove "
                                + kept.type().shortName() + " first, or delete the entity");
            }
        }
    }

    /** A finder of what undo could not bring back. */
    private HeldResourceFinder lossFinder(Set<Object> restorable) {
        HeldResourceFinder finder = HeldResourceFinder.except(restorable, this::isResource);
        return world.stagesActors() ? finder.passingActors() : finder;
    }

    private boolean isResource(Class<?> type) {
        return LibraryClasses.isFreedWithOwner(type) && !world.isEntityClass(type);
    }

    private String describe(long entity) {
        return WorldLookup.describe(world.tree(), entity);
    }

    static void refuseReturn(@Nullable String reason) {
        if (reason != null) {
            throw new EcsException(EcsException.Reason.EXPIRED, "it cannot come back: " + reason);
        }
    }
}
