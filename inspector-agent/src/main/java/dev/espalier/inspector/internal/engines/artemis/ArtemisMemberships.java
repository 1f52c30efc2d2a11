package dev.espalier.inspector.internal.engines.artemis;

import com.artemis.Entity;
import com.artemis.World;
import com.artemis.managers.GroupManager;
import com.artemis.managers.PlayerManager;
import com.artemis.managers.TagManager;
import com.artemis.utils.ImmutableBag;
import dev.espalier.inspector.internal.engines.common.EngineAdapter;
import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.StoredName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Exposes an entity's tag, groups and player, which Artemis keeps in managers, as components to save and copy. */
final class ArtemisMemberships {
    @Hidden
    @StoredName("artemis.ArtemisTag")
    record ArtemisTag(String tag) {}

    @Hidden
    @StoredName("artemis.ArtemisGroups")
    record ArtemisGroups(List<String> groups) {}

    @Hidden
    @StoredName("artemis.ArtemisPlayer")
    record ArtemisPlayer(String player) {}

    private ArtemisMemberships() {}

    /** The world's managers of a class. {@code World.getSystem} would miss a subclass. */
    static <T> List<T> managers(World world, Class<T> type) {
        return listOf(world.getSystems()).stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** Copies a bag without its iterator, which the game shares. */
    static <T> List<T> listOf(ImmutableBag<T> bag) {
        return IntStream.range(0, bag.size()).mapToObj(bag::get).toList();
    }

    /**
     * A column for each of the three that the world has a manager for.
     *
     * @param takesTags whether a new entity takes a tag from its holder, as one that Artemis itself loads does
     */
    static Map<Class<?>, EngineAdapter.Column> columns(World world, ForeignEntityTable entityTable, boolean takesTags) {
        Map<Class<?>, EngineAdapter.Column> columns = new LinkedHashMap<>();
        List<TagManager> tags = managers(world, TagManager.class);
        if (!tags.isEmpty()) {
            columns.put(
                    ArtemisTag.class,
                    new Managed(world, entityTable, entity -> tagOf(tags, entity), (entity, given) -> {
                        String tag = ((ArtemisTag) given).tag();
                        if (tag != null
                                && (takesTags || tags.stream().noneMatch(manager -> manager.isRegistered(tag)))) {
                            tags.get(0).register(tag, entity);
                        }
                    }));
        }
        for (GroupManager groups : firstOf(world, GroupManager.class)) {
            columns.put(
                    ArtemisGroups.class,
                    new Managed(
                            world,
                            entityTable,
                            entity -> groups.isInAnyGroup(entity)
                                    ? new ArtemisGroups(listOf(groups.getGroups(entity)))
                                    : null,
                            (entity, given) ->
                                    ((ArtemisGroups) given).groups().forEach(group -> groups.add(entity, group))));
        }
        for (PlayerManager players : firstOf(world, PlayerManager.class)) {
            columns.put(
                    ArtemisPlayer.class,
                    new Managed(
                            world,
                            entityTable,
                            entity -> playerOf(players, entity) == null
                                    ? null
                                    : new ArtemisPlayer(players.getPlayer(entity)),
                            (entity, given) -> players.setPlayer(entity, ((ArtemisPlayer) given).player())));
        }
        return columns;
    }

    private static <T> List<T> firstOf(World world, Class<T> type) {
        return managers(world, type).stream().limit(1).toList();
    }

    static @Nullable ArtemisTag tagOf(List<TagManager> managers, Entity entity) {
        for (int i = 0; i < managers.size(); i++) {
            String tag = managers.get(i).getTag(entity);
            if (tag != null) {
                return new ArtemisTag(tag);
            }
        }
        return null;
    }

    /** The manager still returns a player for a removed entity, and so also for the next entity with that id. */
    static @Nullable String playerOf(PlayerManager manager, Entity entity) {
        String player = manager.getPlayer(entity);
        return player != null && manager.getEntitiesOfPlayer(player).contains(entity) ? player : null;
    }

    private record Managed(
            World world,
            ForeignEntityTable entityTable,
            Function<Entity, @Nullable Object> reader,
            BiConsumer<Entity, Object> writer)
            implements EngineAdapter.Column {
        @Override
        public @Nullable Object get(int slot) {
            return reader.apply(world.getEntity(slot));
        }

        @Override
        public int next(int slot) {
            int id = entityTable.next(slot);
            while (id >= 0 && get(id) == null) {
                id = entityTable.next(id + 1);
            }
            return id;
        }

        @Override
        public int size() {
            int size = 0;
            for (int id = next(0); id >= 0; id = next(id + 1)) {
                size++;
            }
            return size;
        }

        @Override
        public void put(int slot, Object component) {
            writer.accept(world.getEntity(slot), component);
        }

        @Override
        public void remove(int slot) {
            // Only a copy or a load gives one, and the managers forget it when that entity is deleted.
        }
    }
}
