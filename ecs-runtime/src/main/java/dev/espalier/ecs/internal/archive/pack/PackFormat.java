package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.internal.archive.bytes.BinaryFileFormat;
import dev.espalier.reflect.schema.Kind;
import java.util.List;

/** The constants of the pack format, which docs/reference/file-formats.md describes. Stored files depend on every one. */
public final class PackFormat {
    public static final String NAME = "pack";
    public static final int VERSION = 1;

    static final BinaryFileFormat FILE = new BinaryFileFormat('P', ".pack", VERSION);

    static final int REQUIRED = 1;
    static final String TYPES = "TYPE";
    static final String ENTITIES = "ENTS";
    static final String SLOTS = "SLOT";
    static final String ORIGINS = "ORIG";
    static final String POOL = "POOL";
    static final String GLOBAL = "GLOB";
    static final String EXTRAS = "XTRA";
    static final String OBJECTS = "OBJS";

    static final int SORTED = 1;
    static final int BY_FIELD = 2;
    static final int HAS_REST = 4;

    /** A column's code is its kind's position here. */
    static final List<Kind.Scalar> COLUMNS = List.of(
            Kind.Scalar.ANY,
            Kind.Scalar.BOOLEAN,
            Kind.Scalar.BYTE,
            Kind.Scalar.SHORT,
            Kind.Scalar.CHAR,
            Kind.Scalar.INT,
            Kind.Scalar.LONG,
            Kind.Scalar.FLOAT,
            Kind.Scalar.DOUBLE,
            Kind.Scalar.ENTITY);

    static final int ABSENT = 0;
    static final int NULL = 1;
    static final int FALSE = 2;
    static final int TRUE = 3;
    static final int WHOLE = 4;
    static final int NUMBER = 5;
    static final int TEXT = 6;
    static final int REFERENCE = 7;
    static final int LIST = 8;
    static final int OBJECT = 9;

    // These occur only in a pack that has the section of objects.
    static final int FLOAT = 10;
    static final int LIKE_OBJECT = 11;

    private PackFormat() {}

    /** Whether the bytes start as a pack does, even if they are truncated or their line ends were converted. */
    public static boolean matches(byte[] bytes) {
        return FILE.matches(bytes);
    }
}
