package dev.espalier.inspector.internal.engines.artemis;

import com.artemis.Entity;
import com.artemis.World;
import com.artemis.managers.GroupManager;
import com.artemis.managers.PlayerManager;
import com.artemis.managers.TagManager;
import com.artemis.managers.UuidEntityManager;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Saves an entity's tags, groups, player and UUID for undo, since their managers drop them on deletion. */
final class ArtemisManagerBackup {
    private final World world;
    private final List<TagManager> tags;
    private final List<GroupManager> groups;
    private final List<PlayerManager> players;
    private final List<UuidEntityManager> uuids;
    private final Map<Integer, List<Runnable>> kept = new HashMap<>();

    ArtemisManagerBackup(World world) {
        this.world = world;
        tags = ArtemisMemberships.managers(world, TagManager.class);
        groups = ArtemisMemberships.managers(world, GroupManager.class);
        players = ArtemisMemberships.managers(world, PlayerManager.class);
        uuids = ArtemisMemberships.managers(world, UuidEntityManager.class);
    }

    @Nullable
    String tag(int id) {
        ArtemisMemberships.ArtemisTag found =
                tags.isEmpty() ? null : ArtemisMemberships.tagOf(tags, world.getEntity(id));
        return found == null ? null : found.tag();
    }

    void keep(int id) {
        Entity entity = world.getEntity(id);
        List<Runnable> steps = new ArrayList<>();
        for (TagManager manager : tags) {
            String tag = manager.getTag(entity);
            if (tag != null) {
                steps.add(() -> {
                    if (!manager.isRegistered(tag)) {
                        manager.register(tag, entity);
                    }
                });
            }
        }
        for (GroupManager manager : groups) {
            ArtemisMemberships.listOf(manager.getGroups(entity))
                    .forEach(group -> steps.add(() -> manager.add(entity, group)));
        }
        for (PlayerManager manager : players) {
            String player = ArtemisMemberships.playerOf(manager, entity);
            if (player != null) {
                steps.add(() -> manager.setPlayer(entity, player));
            }
        }
        for (UuidEntityManager manager : uuids) {
            UUID uuid = manager.getUuid(entity);
            steps.add(() -> manager.setUuid(entity, uuid));
        }
        kept.put(id, steps);
    }

    void restore(int id) {
        kept.getOrDefault(id, List.of()).forEach(Runnable::run);
        forget(id);
    }

    void forget(int id) {
        kept.remove(id);
    }
}
