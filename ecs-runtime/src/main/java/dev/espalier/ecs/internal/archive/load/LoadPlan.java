package dev.espalier.ecs.internal.archive.load;

import java.net.URI;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options that decide how an archive is loaded into a world.
 *
 * @param parent where a graft's roots go; 0 for among the world's roots
 * @param source the file, if it is known
 * @param types the full names, in the world, of the component types to load; null for all
 * @param keepOutside keeps references to entities that the archive left out; valid only in the world it came from
 */
public record LoadPlan(
        Mode mode,
        Strictness strictness,
        long parent,
        @Nullable URI source,
        @Nullable Set<String> types,
        boolean keepOutside,
        TypeDriftPolicy drift) {

    public LoadPlan(
            Mode mode,
            Strictness strictness,
            long parent,
            @Nullable URI source,
            @Nullable Set<String> types,
            boolean keepOutside) {
        this(mode, strictness, parent, source, types, keepOutside, TypeDriftPolicy.BY_NAME);
    }

    /** How handles and ids are assigned. */
    public enum Mode {
        /** Into an empty world, with the archive's own handles, ids and globals. */
        UNPACK,
        /** Fresh handles, and an instance named after the file. */
        GRAFT,
        /** As a graft, with a random part in the instance's name, so that two branches of a scene never share one. */
        GRAFT_UNIQUE,
        /** Fresh handles and fresh ids. */
        PASTE
    }

    /** How problems are handled. */
    public enum Strictness {
        /** Any error refuses the load. */
        STRICT,
        /** A value that does not fit is listed, and kept unless it is for a class. Any other error refuses the load. */
        LENIENT,
        /** Continues past every error, loading into a world that is then thrown away. */
        VALIDATE,
        /** Also lists the types and fields that the world's schema lacks. */
        VALIDATE_BY_SCHEMA;

        boolean validates() {
            return this == VALIDATE || this == VALIDATE_BY_SCHEMA;
        }
    }

    public static LoadPlan unpack(Strictness rigour, @Nullable URI source) {
        return new LoadPlan(Mode.UNPACK, rigour, 0, source, null, false);
    }
}
