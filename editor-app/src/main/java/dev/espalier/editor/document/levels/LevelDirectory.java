package dev.espalier.editor.document.levels;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Remembers which entities and types the levels have, for as long as a level is unchanged. It blocks, and is thread-safe. */
public final class LevelDirectory {
    /** An entity, with the short names of its components that can refer to another. */
    public record Entry(String id, @Nullable String name, Set<String> components) {
        public String title() {
            return name == null ? id : name;
        }
    }

    private record Listing(Object version, Map<String, Entry> entries, Schema types) {}

    private final Map<Path, Listing> listings = new ConcurrentHashMap<>();

    /** A level's entities by id, in its order. */
    public Map<String, Entry> entitiesOf(LevelFiles files, Path file) throws IOException {
        return listingOf(files, file).entries();
    }

    public Schema typesOf(LevelFiles files, Path file) throws IOException {
        return listingOf(files, file).types();
    }

    private Listing listingOf(LevelFiles files, Path file) throws IOException {
        Object version = List.of(files.versionOf(file), files.project());
        Listing known = listings.get(file);
        if (known == null || !known.version().equals(version)) {
            try (OpenedLevel level = files.open(file)) {
                known = level.onWorld(world -> new Listing(version, list(world), world.schema()));
            }
            listings.put(file, known);
        }
        return known;
    }

    private static Map<String, Entry> list(World world) {
        WorldAccess access = WorldInternals.inside(world);
        List<PoolAccess> pools = access.pools().stream()
                .filter(pool -> !TypeNames.isBuiltIn(pool.type().name())
                        && KindQueries.mayRefer(
                                access.schema(), new Kind.Named(pool.type().name())))
                .toList();
        Map<String, Entry> entries = new LinkedHashMap<>();
        SceneContents.idsOf(access).forEach((handle, id) -> {
            long entity = HandleBits.parse(handle);
            Set<String> components = pools.stream()
                    .filter(pool -> pool.has(entity))
                    .map(pool -> pool.type().shortName())
                    .collect(Collectors.toUnmodifiableSet());
            entries.put(id, new Entry(id, access.tree().name(entity), components));
        });
        return entries;
    }
}
