package dev.espalier.inspector.internal.artemis;

import com.artemis.Entity;
import com.artemis.World;
import com.artemis.managers.GroupManager;
import com.artemis.managers.TagManager;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An entity's tag and groups. Their managers forget a deleted entity, so undo has to tell them again. */
final class Labels {
    private record Kept(@Nullable String tag, List<String> groups) {}

    private final World world;
    private final @Nullable TagManager tags;
    private final @Nullable GroupManager groups;
    private final Map<Integer, Kept> kept = new HashMap<>();

    Labels(World world) {
        this.world = world;
        tags = world.getSystem(TagManager.class);
        groups = world.getSystem(GroupManager.class);
    }

    @Nullable
    String tag(int id) {
        return tags == null ? null : tags.getTag(world.getEntity(id));
    }

    void keep(int id) {
        List<String> memberships = new ArrayList<>();
        if (groups != null) {
            groups.getGroups(world.getEntity(id)).forEach(memberships::add);
        }
        kept.put(id, new Kept(tag(id), memberships));
    }

    void restore(int id) {
        Kept labels = kept.remove(id);
        if (labels == null) {
            return;
        }
        Entity entity = world.getEntity(id);
        if (tags != null && labels.tag() != null && !tags.isRegistered(labels.tag())) {
            tags.register(labels.tag(), entity);
        }
        if (groups != null) {
            for (String group : labels.groups()) {
                groups.add(entity, group);
            }
        }
    }

    void forget(int id) {
        kept.remove(id);
    }
}
