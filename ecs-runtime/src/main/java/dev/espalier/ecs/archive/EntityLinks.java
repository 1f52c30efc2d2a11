package dev.espalier.ecs.archive;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.level.EntityLink;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entities that {@link EntityLink}s lead to, in a world whose levels came from files or from the class path.
 * Call each method on the world's thread; for a link to another level it looks at every entity once. Where levels come
 * from streams, or into another engine, use {@link ArchiveSource#linked}.
 */
public final class EntityLinks {
    private static final Pattern LOCAL_SOURCE = Pattern.compile("(jar:)?file:(//)?/(?!/|%2[Ff]|%5[Cc])");

    private EntityLinks() {}

    /**
     * The entity that a link leads to. Its level is grafted first, unless the world has any entity from that file.
     *
     * @param holder the entity whose component has the link
     * @throws EcsException if the level has no such entity, or no longer has. A level is then not added.
     */
    public static Entity resolve(World world, Entity holder, EntityLink link) {
        return resolve(world, holder, link, LoadOptions.defaults());
    }

    /** As {@link #resolve(World, Entity, EntityLink)}, with options for the graft. */
    public static Entity resolve(World world, Entity holder, EntityLink link, LoadOptions options) {
        Entity found = find(world, holder, link);
        if (found != null) {
            return found;
        }
        if (!isLoaded(world, holder, link)) {
            GraftMap level = Archives.graft(
                    world, new ArchiveSource(holderSource(world, holder).follow(link.level())), options);
            found = level.find(link.id());
            if (found != null) {
                return found;
            }
            level.entities().stream().filter(world::isAlive).forEach(world::destroy);
        }
        throw new EcsException(EcsException.Reason.NO_SUCH_ENTITY, "the link " + link + " leads to no entity");
    }

    /** The entity that a link leads to, or null if the world does not have it. Nothing is loaded. */
    public static @Nullable Entity find(World world, Entity holder, EntityLink link) {
        Entity local = link.localEntity(Entity.class);
        if (local != null) {
            return world.isAlive(local) ? local : null;
        }
        return first(world, holder, link, link.id()::equals);
    }

    /** Whether the world has any entity of the level that a link leads to. */
    public static boolean isLoaded(World world, Entity holder, EntityLink link) {
        return link.isLocal() || first(world, holder, link, id -> true) != null;
    }

    private static @Nullable Entity first(World world, Entity holder, EntityLink link, Predicate<String> wanted) {
        EntityAccess entities = WorldInternals.inside(world).entities();
        String level = canonical(Objects.requireNonNull(
                holderSource(world, holder).follow(link.level()).uri()));
        Set<EntityOrigin.Load> loads = entities.loads().stream()
                .filter(load ->
                        load.source() != null && canonical(load.source()).equals(level))
                .collect(Collectors.toSet());
        long entity = loads.isEmpty() ? HandleBits.NONE : entities.next(0);
        for (; entity != HandleBits.NONE; entity = entities.next(HandleBits.index(entity) + 1)) {
            EntityOrigin origin = entities.origin(entity);
            if (origin != null && wanted.test(origin.id()) && loads.contains(origin.load())) {
                return Entity.of(entity);
            }
        }
        return null;
    }

    /** One file has several URIs, which differ in their slashes and their escapes. */
    private static String canonical(URI file) {
        return file.getScheme() + ":" + file.getSchemeSpecificPart().replaceAll("/+", "/");
    }

    private static LinkedArchiveSource holderSource(World world, Entity holder) {
        WorldAccess access = WorldInternals.inside(world);
        EntityOrigin origin = access.entities().origin(WorldLookup.entity(access, holder.toString()));
        URI source = origin != null
                ? origin.load().source()
                : EntityOrigin.firstSource(access.entities().loads());
        // A pack may name any source, so only files and jars on this machine are followed.
        if (source == null || !LOCAL_SOURCE.matcher(source.toString()).lookingAt()) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    "no file is known that the links of " + holder + " could be relative to; use ArchiveSource.linked");
        }
        if (!source.isOpaque()) {
            return LinkedArchiveSource.of(Path.of(source));
        }
        return new ArchiveSource(LinkedArchiveSource.of(new byte[0], source, source.toString()))
                .linkedBy(path -> openInJar(Objects.requireNonNull(FileLinks.restore("./" + path, source))))
                .inside();
    }

    private static @Nullable InputStream openInJar(URI entry) throws IOException {
        URLConnection connection = entry.toURL().openConnection();
        // A cached jar would stay open.
        connection.setUseCaches(false);
        try {
            return connection.getInputStream();
        } catch (FileNotFoundException absent) {
            return null;
        }
    }
}
