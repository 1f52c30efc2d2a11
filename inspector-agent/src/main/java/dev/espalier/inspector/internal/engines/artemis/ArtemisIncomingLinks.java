package dev.espalier.inspector.internal.engines.artemis;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.ComponentType;
import com.artemis.Entity;
import com.artemis.World;
import com.artemis.annotations.EntityId;
import com.artemis.link.EntityLinkManager;
import com.artemis.utils.Bag;
import com.artemis.utils.IntBag;
import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Saves the references to deleted entities. An {@code EntityLinkManager} clears them, so undo must restore them. */
final class ArtemisIncomingLinks {
    /** @param index the place in a bag, or -1 for a field that holds one reference */
    private record Link(ComponentMapper<?> mapper, int source, Object component, Field field, int index, int target) {}

    private final World world;
    private final ForeignEntityTable entityTable;
    private final boolean managed;
    private final Map<Integer, List<Link>> byTarget = new HashMap<>();
    private final List<Link> returning = new ArrayList<>();

    ArtemisIncomingLinks(World world, ForeignEntityTable entityTable) {
        this.world = world;
        this.entityTable = entityTable;
        managed = !ArtemisMemberships.managers(world, EntityLinkManager.class).isEmpty();
    }

    /** Notes the references to these ids, in one pass over the components that have links. */
    void keep(BitSet dying) {
        if (!managed || dying.isEmpty()) {
            return;
        }
        for (ComponentType type :
                ArtemisMemberships.listOf(world.getComponentManager().getComponentTypes())) {
            for (Field field : type.getType().getDeclaredFields()) {
                if (isLink(field)) {
                    keep(world.getMapper(type.getType()), field, dying);
                }
            }
        }
    }

    private static boolean isLink(Field field) {
        return (field.getType() == Entity.class
                        || field.getType() == Bag.class
                        || field.isAnnotationPresent(EntityId.class))
                && !Modifier.isStatic(field.getModifiers())
                && field.trySetAccessible();
    }

    private void keep(ComponentMapper<? extends Component> mapper, Field field, BitSet dying) {
        for (int source = entityTable.next(0); source >= 0; source = entityTable.next(source + 1)) {
            Object component = mapper.has(source) ? mapper.get(source) : null;
            Object content = component == null ? null : ReflectiveFields.get(field, component);
            boolean many = content instanceof IntBag || content instanceof Bag;
            List<Integer> targets = targets(content);
            for (int index = 0; component != null && index < targets.size(); index++) {
                int target = targets.get(index);
                if (target >= 0 && dying.get(target)) {
                    byTarget.computeIfAbsent(target, first -> new ArrayList<>())
                            .add(new Link(mapper, source, component, field, many ? index : -1, target));
                }
            }
        }
    }

    private static List<Integer> targets(@Nullable Object content) {
        List<Integer> ids = new ArrayList<>();
        if (content instanceof IntBag bag) {
            for (int i = 0; i < bag.size(); i++) {
                ids.add(bag.get(i));
            }
        } else if (content instanceof Bag<?> bag) {
            for (int i = 0; i < bag.size(); i++) {
                ids.add(idOf(bag.get(i)));
            }
        } else {
            ids.add(idOf(content));
        }
        return ids;
    }

    private static int idOf(@Nullable Object reference) {
        return reference instanceof Entity entity ? entity.getId() : reference instanceof Integer id ? id : -1;
    }

    /** Has the next {@link #restore} write the references to this id. */
    void revived(int id) {
        returning.addAll(byTarget.getOrDefault(id, List.of()));
        forget(id);
    }

    /** Leaves alone a field that the game has pointed elsewhere since, and a component that it has removed. */
    void restore() {
        returning.sort(Comparator.comparingInt(Link::index));
        for (Link link : returning) {
            if (link.mapper().has(link.source()) && link.mapper().get(link.source()) == link.component()) {
                write(link, ReflectiveFields.get(link.field(), link.component()));
            }
        }
        returning.clear();
    }

    private void write(Link link, @Nullable Object content) {
        List<Integer> now = targets(content);
        Entity target = world.getEntity(link.target());
        if (link.index() < 0) {
            if (now.get(0) < 0) {
                ReflectiveFields.set(
                        link.field(), link.component(), content instanceof Integer ? (Object) link.target() : target);
            }
        } else if (!now.contains(link.target())) {
            int index = Math.min(link.index(), now.size());
            if (content instanceof IntBag bag) {
                bag.add(link.target());
                System.arraycopy(bag.getData(), index, bag.getData(), index + 1, now.size() - index);
                bag.getData()[index] = link.target();
            } else if (content instanceof Bag<?> bag) {
                @SuppressWarnings("unchecked") // It held this entity before.
                Bag<Object> entities = (Bag<Object>) bag;
                // The manager's removal moved the last item into the gap.
                entities.add(index < now.size() ? entities.get(index) : target);
                entities.set(index, target);
            }
        }
    }

    void forget(int id) {
        byTarget.remove(id);
    }
}
