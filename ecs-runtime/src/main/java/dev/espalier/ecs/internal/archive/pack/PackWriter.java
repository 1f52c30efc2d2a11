package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.reflect.schema.TypeDef;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes an archive that was taken from a world as a pack. The same archive gives the same bytes. */
public final class PackWriter {
    private final Archive archive;
    private final ArchiveRows rows;
    private final ByteWriter out = new ByteWriter();

    private PackWriter(Archive archive) {
        this.archive = archive;
        this.rows = archive.rows();
    }

    /** The target is where the bytes will be stored, if that is known. */
    public static byte[] write(Archive archive, @Nullable URI target) {
        return new PackWriter(archive).file(target);
    }

    private byte[] file(@Nullable URI target) {
        if (archive.hasObjects()) {
            section(PackFormat.OBJECTS, PackFormat.REQUIRED, () -> {});
        }
        section(PackFormat.TYPES, PackFormat.REQUIRED, this::types);
        section(PackFormat.ENTITIES, PackFormat.REQUIRED, this::entities);
        SlotTable slots = rows.slots();
        if (slots != null) {
            section(PackFormat.SLOTS, PackFormat.REQUIRED, () -> slots(slots));
        }
        if (!rows.loads().isEmpty()) {
            section(PackFormat.ORIGINS, 0, () -> origins(target));
        }
        for (ComponentTable pool : archive.pools()) {
            section(PackFormat.POOL, PackFormat.REQUIRED, () -> {
                out.string(pool.type().name());
                PackTableCodec.write(pool, out, archive.hasObjects());
            });
        }
        for (ComponentTable global : archive.globals()) {
            section(PackFormat.GLOBAL, PackFormat.REQUIRED, () -> {
                out.string(global.type().name());
                out.string(global.globalName());
                new PackValueWriter(out, true).write(global.value(0));
            });
        }
        if (!archive.extras().fields().isEmpty()) {
            section(PackFormat.EXTRAS, 0, () -> new PackValueWriter(out, false).write(archive.extras()));
        }
        return PackFormat.FILE.write(PackFormat.VERSION, out);
    }

    private void section(String tag, int flags, Runnable body) {
        ByteBuffer head = out.take(5 + Integer.BYTES);
        long start = out.size();
        body.run();
        head.put(tag.getBytes(StandardCharsets.US_ASCII)).put((byte) flags).putInt((int) (out.size() - start));
    }

    private void types() {
        PackValueWriter values = new PackValueWriter(out, false);
        out.varint(archive.types().types().size());
        for (TypeDef type : archive.types().types()) {
            out.string(type.name());
            out.int64(ArchiveTypes.fingerprint(type));
            values.write(type.toValue());
        }
    }

    private void entities() {
        out.varint(rows.count());
        out.handles(Objects.requireNonNull(rows.handles()));
        parents(rows.parents());
        names(rows.names());
        out.varint(archive.links().outside().length);
        out.handles(archive.links().outside());
    }

    /** A root is a zero, and most large worlds are long runs of them. */
    private void parents(int[] parents) {
        int written = 0;
        for (int row = 0; row < parents.length; row++) {
            if (parents[row] != 0) {
                out.zeros(row - written);
                out.varint(row + 1 - parents[row]);
                written = row + 1;
            }
        }
        out.zeros(parents.length - written);
    }

    /** An absent name is also written as a zero. */
    private void names(@Nullable String[] names) {
        int written = 0;
        for (int row = 0; row < names.length; row++) {
            if (names[row] != null) {
                out.zeros(row - written);
                out.string(names[row]);
                written = row + 1;
            }
        }
        out.zeros(names.length - written);
    }

    private void slots(SlotTable slots) {
        for (int[] numbers : List.of(slots.generations(), slots.free())) {
            out.varint(numbers.length);
            out.unsigned(numbers);
        }
    }

    private void origins(@Nullable URI target) {
        // Two loads that are stored alike would come back as one, so they are written as one.
        Map<List<String>, Integer> stored = new LinkedHashMap<>();
        Map<EntityOrigin.Load, Integer> numbers = new HashMap<>();
        for (EntityOrigin.Load load : rows.loads()) {
            List<String> form = List.of(load.instance(), FileLinks.store(load.source(), target));
            stored.putIfAbsent(form, stored.size() + 1);
            numbers.put(load, stored.get(form));
        }
        out.varint(stored.size());
        stored.keySet().forEach(form -> form.forEach(out::string));
        PackValueWriter values = new PackValueWriter(out, false);
        for (EntityOrigin origin : rows.origins()) {
            if (origin == null) {
                out.varint(0);
            } else {
                out.varint(Objects.requireNonNull(numbers.get(origin.load())));
                out.string(origin.id());
                values.write(origin.extras().fields().isEmpty() ? null : origin.extras());
            }
        }
    }
}
