package dev.espalier.ecs.clusters;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.ComponentCarrier;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.ArchiveFileIo;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.ArchiveParser;
import dev.espalier.ecs.internal.archive.load.ArchiveLoader;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.save.SaveScope;
import dev.espalier.ecs.internal.archive.save.WorldCopy;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Moves the components of one cluster's entities to a pack, and back onto the same entities. */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
record ClusterFiles(LocalWorld world, long[] members) {
    private static final long PARSED_PER_BYTE = 16;

    List<String> save(Path file) {
        EntityUnloader.requireInMemory(world, members);
        SaveScope scope = new SaveScope(Arrays.stream(members).boxed().toList(), false, null, true);
        WorldCopy.Saved saved = new WorldCopy(world, scope).encode(PackFormat.NAME, ArchiveFileIo.uri(file));
        ArchiveFiles.write(file, saved.bytes());
        return saved.warnings();
    }

    /** Frees the components of entities that are saved and unloaded. */
    void evict(Consumer<Runnable> undo) {
        PoolAccess marks = EntityUnloader.pool(world, TypeNames.ENTITY_UNLOADED);
        PoolAccess evicted = EntityUnloader.pool(world, TypeNames.ENTITY_EVICTED);
        for (long member : members) {
            Set<Long> handles = new LinkedHashSet<>(List.of(member));
            ((ComponentCarrier) marks.raw(member)).copy(handle -> {
                handles.add(handle);
                return handle;
            });
            handles.remove(HandleBits.NONE);
            long[] savedAs = handles.stream().mapToLong(Long::longValue).toArray();
            Entity[] links = Arrays.stream(savedAs).skip(1).mapToObj(Entity::of).toArray(Entity[]::new);
            evicted.putRaw(member, new EntityEvicted(savedAs, links));
            undo.accept(() -> evicted.remove(member));
            EntityUnloader.forget(world, member, undo);
        }
    }

    List<String> load(Path file, Consumer<Runnable> undo) {
        Arrays.stream(world.stores().pools()).forEach(ComponentStore::requireUnread);
        ProblemCollector problems = new ProblemCollector(file.toString());
        ParsedArchive parsed =
                ArchiveParser.parse(ArchiveFiles.read(file), ArchiveFileIo.uri(file), LoadLimits.current(), problems);
        long[] saved = parsed.archive().rows().handles();
        if (saved == null) {
            throw wrongFile(file, "it is a scene, and a cluster is saved as a pack");
        }
        Map<Long, Long> today = today();
        long[] targets = LongStream.concat(
                        LongStream.concat(LongStream.of(HandleBits.NONE), Arrays.stream(saved)),
                        Arrays.stream(parsed.archive().links().outside()))
                .map(handle -> today.getOrDefault(handle, handle))
                .toArray();
        Set<Long> filled = clear(file, Arrays.copyOfRange(targets, 1, saved.length + 1), undo);
        ArchiveLoader.refill(
                world,
                parsed,
                targets,
                (table, row) -> !EntityUnloader.stays(table.type()) && filled.contains(targets[row + 1]),
                problems);
        return problems.list().stream().map(ArchiveProblem::toString).toList();
    }

    /** As {@link #load} for the members that are only in the file, as one step of a patch that may yet fail. */
    void loadEvicted(Path file, Consumer<Runnable> undo) {
        long[] evicted = Arrays.stream(members)
                .filter(EntityUnloader.pool(world, TypeNames.ENTITY_EVICTED)::has)
                .toArray();
        Map<Long, List<PoolAccess>> before = new HashMap<>();
        Arrays.stream(evicted).forEach(member -> before.put(member, world.poolsOf(member)));
        try {
            HeapBudget.charge(PARSED_PER_BYTE * file.toFile().length());
            new ClusterFiles(world, evicted).load(file, undo);
        } catch (UncheckedIOException e) {
            throw new EcsException(EcsException.Reason.BAD_ARCHIVE, String.valueOf(e.getMessage()), e);
        }
        undo.accept(() -> before.forEach((member, had) -> world.poolsOf(member).stream()
                .filter(pool -> !had.contains(pool))
                .forEach(pool -> pool.remove(member))));
    }

    /** Maps each handle in the file to its current entity, where that is known. */
    private Map<Long, Long> today() {
        PoolAccess evicted = EntityUnloader.pool(world, TypeNames.ENTITY_EVICTED);
        Map<Long, Long> today = new HashMap<>();
        for (long member : members) {
            if (evicted.has(member)) {
                EntityEvicted mark = (EntityEvicted) evicted.raw(member);
                for (int i = 0; i < Math.min(mark.savedAs().length, mark.links().length + 1); i++) {
                    Entity link = i == 0 ? Entity.of(member) : mark.links()[i - 1];
                    today.putIfAbsent(mark.savedAs()[i], link == null ? HandleBits.NONE : link.bits());
                }
            }
        }
        return today;
    }

    /** Turns the unloaded members that are in the file into loaded entities with no components, and returns them. */
    private Set<Long> clear(Path file, long[] inFile, Consumer<Runnable> undo) {
        PoolAccess marks = EntityUnloader.pool(world, TypeNames.ENTITY_UNLOADED);
        PoolAccess evicted = EntityUnloader.pool(world, TypeNames.ENTITY_EVICTED);
        Set<Long> saved = new HashSet<>(Arrays.stream(inFile).boxed().toList());
        if (Arrays.stream(members).noneMatch(saved::contains)) {
            throw wrongFile(file, "it has none of the cluster's entities");
        }
        Set<Long> filled = new HashSet<>();
        for (long member : members) {
            if (evicted.has(member)) {
                if (!saved.contains(member)) {
                    throw wrongFile(file, "it lacks " + WorldLookup.describe(world.tree(), member));
                }
                Object mark = evicted.raw(member);
                evicted.remove(member);
                undo.accept(() -> evicted.putRaw(member, mark));
            }
            if (marks.has(member) && saved.contains(member)) {
                EntityUnloader.forget(world, member, undo);
                filled.add(member);
            }
        }
        EntityUnloader.load(world, members, undo);
        return filled;
    }

    private static EcsException wrongFile(Path file, String why) {
        return new EcsException(
                EcsException.Reason.BAD_ARCHIVE, file + " is not what this cluster was saved to: " + why);
    }
}
